"""Keeping secrets out of what is shown and stored, and moving keys into the keychain."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from iris_core.base.errors import ConfigError, JournalError
from iris_core.base.files import write_atomically
from iris_core.base.home import Home
from iris_core.base.model import json_object
from iris_core.base.projects import real_folder
from iris_core.base.scrub import Scrubber
from iris_core.config.entries import entries
from iris_core.config.file import ConfigFile
from iris_core.config.providers import Entry
from iris_core.config.scopes import load_config
from iris_core.config.secrets import entries_of, places, scrubber_for
from iris_core.config.settings import Config
from iris_core.config.trust import trusted_entries
from iris_core.protocol.ids import Id
from iris_core.sources.stored_secrets import scrub_stored


def home_scrubber(home: Home) -> Scrubber:
    """For a process other than the bridge. It does not open the keychain, which may ask for a password."""
    shared = trusted_entries(home)
    for path in (home.config, home.last_good_config):
        with suppress(ConfigError):
            return scrubber_for([*entries_of(ConfigFile(path).load()), *shared])
    return scrubber_for(shared)


def scrub_home(home: Home) -> None:
    """Of the secrets that this process can know. A bridge does the same with those of each harness."""
    # Whoever opens the journal next says what is wrong with it.
    with suppress(JournalError, OSError, ValueError):
        scrub_stored(home, home_scrubber(home))


def save_entry(
    home: Home, key: str, entry: Entry, replacing: tuple[str, Entry] | None = None, *, to_keychain: bool
) -> None:
    """Adds an entry, or changes the one given by its key and as it was. Give it to `change`."""
    from iris_core.providers import editing, keys

    if to_keychain and keys.literal_keys(entry):
        own: set[str] = set()
        if replacing:
            if keys.literal_keys(replacing[1]):
                project = home.scope.folder if home.scope else None
                replacing = replacing[0], move_keys(home, *replacing, project)
            # A key that is typed over a reference renews that keychain entry, unless another shares it.
            uses = Counter(n for e in entries_of(load_config(home)) for n in keys.keychain_names(e))
            own = {name for name in keys.keychain_names(replacing[1]) if uses[name] == 1}
        entry = keys.with_keys_stored(Id(replacing[0] if replacing else key).name, entry, own)
    if replacing:
        editing.update(home, *replacing, key, entry)
    else:
        editing.add(home, {key: entry})


def move_keys(home: Home, key: str, before: Entry, project: Path | None = None) -> Entry:
    """Moves an entry's keys from config.yaml, and from Iris's copies of it, into the keychain."""
    from iris_core.providers import editing, keys
    from iris_core.sources import records

    home = home.within(project) if project else home.unscoped
    # Once the keys are out of the file, this process could no longer recognise them.
    scrub_home(home)
    after = keys.with_keys_stored(Id(key).name, before)
    scan = records.read_scan(key, before, home)
    editing.replace_values(home, key, before, after)
    with suppress(OSError):
        if scan:
            records.write_scan(key, scan.model_copy(update={"fingerprint": records.fingerprint(after)}), home)
        moved = {old.value: new.value for old, new in zip(places(before), places(after), strict=True)}
        for path in (home.ceilings / "generations").glob("*.json"):
            capture = json_object(path.read_bytes())
            name = home.qualified(key)
            if name in capture and (entry := _replaced(capture[name], moved)) != capture[name]:
                write_atomically(path, json.dumps(capture | {name: entry}))
    return after


def declared_everywhere(config: Config) -> Iterator[tuple[Path | None, str, Entry]]:
    """Each entry of config.yaml by its key, after the project whose private settings have it."""
    private = [(real_folder(root), each.iris) for root, each in config.projects.items()]
    for project, block in ((None, config.iris), *private):
        yield from ((project, *pair) for pair in entries(block).items())


def _replaced(value: Any, moved: Mapping[str, str], is_launch: bool = False) -> Any:
    if isinstance(value, dict):
        launch = ("env", "config", "headers", "args", "url")
        return {k: _replaced(v, moved, is_launch or k in launch) for k, v in value.items()}
    if isinstance(value, list):
        return [_replaced(item, moved, is_launch) for item in value]
    return moved.get(value, value) if is_launch and isinstance(value, str) else value
