"""The two ways out when config.yaml is gone, empty or beyond mending."""

import os
import time
from pathlib import Path

from iris_core.base.errors import ConfigError
from iris_core.base.files import write_atomically
from iris_core.base.home import Home
from iris_core.base.text import tr
from iris_core.config.file import ConfigFile, locked, put
from iris_core.config.parse import read_yaml
from iris_core.config.settings import VERSION, Config, ProjectConfig
from iris_core.config.watch import WatchedConfig
from iris_core.config.yaml_editor import rewritten
from iris_core.operations.bridge import current_status
from iris_core.sources.stored_rules import publish


def restore_config(home: Home) -> Path | None:
    """Writes the last good settings back. Gives where what stood there was put."""
    watched = WatchedConfig(home)
    if not _is_lost(watched):
        raise ConfigError(tr("{path} is in force. There is nothing to restore.").format(path=home.config))
    good = ConfigFile(home.last_good_config)
    if not (content := good.content()):
        raise ConfigError(tr("Iris has no good copy of {path}.").format(path=home.config))
    if watched.problem and (restored := good.parse(content)) != watched.config:
        content = _with_limits(home, content, restored, watched.config)
    return _replace(home, content)


def reset_config(home: Home) -> Path | None:
    """Takes every setting and denial of config.yaml back. Gives where the last good ones were put."""
    kept = None
    if _is_lost(WatchedConfig(home)) and (content := ConfigFile(home.last_good_config).content()):
        with locked(ConfigFile(home.config).lock):
            write_atomically(kept := _spare_name(home), content)
    aside = _replace(home, f"version: {VERSION}\n".encode())
    return kept or aside


def _is_lost(watched: WatchedConfig) -> bool:
    """A missing or empty file that had no denials is no problem, but its settings can still be wanted."""
    return bool(watched.problem or not watched.config.model_fields_set)


def _with_limits(home: Home, content: bytes, good: Config, in_force: Config) -> bytes:
    """Denials that only the broken file had are not taken back by restoring."""
    source = read_yaml(content, home.last_good_config)
    document = source.value or {}
    blocks: list[tuple[tuple[str, ...], Config | ProjectConfig | None, Config | ProjectConfig]] = [
        ((), good, in_force)
    ]
    blocks += [(("projects", key), good.projects.get(key), block) for key, block in in_force.projects.items()]
    for keys, before, after in blocks:
        if not before or before.capabilities != after.capabilities:
            limits = after.capabilities.model_dump(mode="json", exclude_defaults=True)
            put(document, (*keys, "capabilities"), limits)
        for name in after.iris.packs.keys() - (before.iris.packs if before else ()):
            put(document, (*keys, "iris", "packs", name, "tools"), after.iris.packs[name].tools)
    return rewritten(source, document).text.encode()


def _replace(home: Home, content: bytes) -> Path | None:
    file, aside = ConfigFile(home.config), None
    with locked(file.lock):
        if file.path.is_symlink() and not file.path.exists():
            # Its target may be on a disk that is only unmounted.
            file.path.unlink()
        elif file.path.is_dir():
            file.path.rename(aside := _spare_name(home))
        elif file.path.exists() and file.path.stat().st_size:
            write_atomically(aside := _spare_name(home), file.path.read_bytes())
        write_atomically(file.path, content, keep_mode=False)
        publish(home)
    current_status(home, reload=True)
    return aside


def _spare_name(home: Home) -> Path:
    stem = f"config.{time.strftime('%Y-%m-%d')}"
    names = (home.config.with_name(f"{stem}.{number}.yaml") for number in range(1, 10_000))
    return next(path for path in names if not os.path.lexists(path))
