"""The denials that a new session gets from a plugin with no bridge."""

import json
import os
from typing import Any

from iris_core.base.files import write_atomically
from iris_core.base.home import Home
from iris_core.base.projects import real_folder, worktrees_of
from iris_core.catalog.denials import compile_denials
from iris_core.config.settings import Config
from iris_core.config.trust import recorded_folders
from iris_core.config.watch import WatchedConfig
from iris_core.protocol.names import PROFILE_MODES
from iris_core.sources.in_force import InForce


def mode_rules(home: Home, config: Config | None = None) -> str:
    """As JSON, by mode. Under `folder:<path>` stands the same for each project that Iris has seen."""
    # Read as a bridge reads it, so that a later slip in the file falls back to these denials.
    config = config or WatchedConfig(home).config
    rules = _by_mode(InForce.read(home, config))
    roots = (*map(real_folder, config.projects), *recorded_folders(home))
    existing = filter(os.path.isdir, roots)
    for folder in sorted({folder for root in existing for folder in (root, *worktrees_of(root))}):
        in_force = InForce.read(home, config, folder)
        if any(limits for origin, limits in in_force.limits if origin != "global"):
            rules[f"folder:{folder}"] = _by_mode(in_force)
    return json.dumps(rules)


def publish(home: Home, config: Config | None = None) -> None:
    """Leaves them where it finds them."""
    path, content = home.ceilings / "modes.json", mode_rules(home, config).encode()
    if not path.exists() or path.read_bytes() != content:
        write_atomically(path, content)


def _by_mode(in_force: InForce) -> dict[str, Any]:
    keys = {"*": None, **{mode: mode for mode in sorted(in_force.modes)}}
    keys |= {f"profile:{profile}": mode for profile, mode in PROFILE_MODES.items()}
    return {key: compile_denials(in_force.ceiling(mode)).model_dump() for key, mode in keys.items()}
