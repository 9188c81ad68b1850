"""Where Iris keeps its files."""

import json
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from iris_core.base.projects import folder_key

CONTENTS_FILE = "contents.sqlite3"
_FOLDERS = "IRIS_FOLDERS"


class Scope(NamedTuple):
    """One project's settings."""

    folder: Path
    shared: bool
    """Those in its `.iris.yaml`, and not the operator's private ones."""


@dataclass(frozen=True)
class _InData:
    """A path in a home's data folder."""

    name: str

    def __get__(self, home: Home, _owner: type) -> Path:
        return home.data / self.name


@dataclass(frozen=True)
class Home:
    config: Path
    data: Path
    cache: Path
    override: Path | None = None
    """The `IRIS_HOME` that chose these folders, if one did."""
    scope: Scope | None = None
    """Whose settings are read and changed through this home; by default the global ones."""

    journal = _InData("journal.sqlite3")
    contents = _InData(CONTENTS_FILE)
    """It is there only if the operator has chosen to keep contents."""
    scrubbed = _InData("journal.scrubbed")
    """It is there once the journal has been searched for secrets and rebuilt."""
    endpoint = _InData("bridge.json")
    harness_key = _InData("harness.key")
    """What a plugin shows in order to be told how providers and servers are launched."""
    lock = _InData("bridge.lock")
    log = _InData("bridge.log")
    last_good_config = _InData("last-good-config.yaml")
    held_denials = _InData("held-denials.json")
    """Those that were read in config.yaml while it had a mistake."""
    renames = _InData("renames.json")
    projects = _InData("projects")
    """What the operator has trusted of each project's file, and the denials that it has had since."""
    ceilings = _InData("ceilings")
    """Compiled denials, which the plugin reads when the bridge is down."""
    _folders_file = _InData("folders.json")

    @classmethod
    def at(cls, folder: Path) -> Home:
        folder = folder.expanduser().absolute()
        return cls(folder / "config.yaml", folder, folder / "cache", folder)

    @classmethod
    def locate(cls) -> Home:
        """One data folder has one config, whatever environment a launcher gives each program."""
        if override := os.environ.get("IRIS_HOME"):
            return cls.at(Path(override))
        if inherited := os.environ.get(_FOLDERS):
            config, data, cache = map(Path, json.loads(inherited))
            return cls(config, data, cache)
        own = cls.of_platform()
        bound = own._remembered()
        if bound is None or os.path.lexists(bound.config):
            return bound or own
        # The config has moved here, or the remembered folders are those of another machine.
        moved = os.path.lexists(own.config) or not bound.config.parent.parent.is_dir()
        return own if moved else bound

    @classmethod
    def of_platform(cls) -> Home:
        """The user's folders, as this process's environment names them."""
        from platformdirs import PlatformDirs

        folders = PlatformDirs("iris-desktop", appauthor=False)
        return cls(folders.user_config_path / "config.yaml", folders.user_data_path, folders.user_cache_path)

    def within(self, folder: Path, *, shared: bool = False) -> Home:
        return replace(self, scope=Scope(folder, shared))

    def scoped(self, scope_id: str) -> Home:
        kind, _, folder = scope_id.partition(":")
        return self.within(Path(folder), shared=kind == "shared") if folder else self.unscoped

    @property
    def unscoped(self) -> Home:
        return replace(self, scope=None)

    @property
    def scope_id(self) -> str:
        """The scope as text, which `scoped` reads."""
        return f"{'shared' if self.scope.shared else 'private'}:{self.scope.folder}" if self.scope else ""

    def qualified(self, name: str) -> str:
        """Tells a project's provider or server from others of its name."""
        return f"{name}@{folder_key(self.scope_id)}" if self.scope else name

    @property
    def base(self) -> Path:
        """What the relative paths in the settings start from."""
        return self.scope.folder if self.scope else self.config.parent

    @property
    def environment(self) -> dict[str, str]:
        """Variables that lead a child process to this home."""
        if self.override:
            return {"IRIS_HOME": str(self.override)}
        return {"IRIS_HOME": "", _FOLDERS: json.dumps([str(self.config), str(self.data), str(self.cache)])}

    @property
    def ignored_config(self) -> Path | None:
        """A second config, which this environment names while the data folder is bound to another."""
        if self.override or not (own := self.of_platform().config).exists():
            return None
        return None if own.resolve() == self.config.resolve() else own

    def remember_folders(self) -> bool:
        """Binds the data folder to this config, and tells whether it was bound to another."""
        if self.override or (bound := self._remembered()) == self:
            return False
        from iris_core.base.files import write_atomically

        write_atomically(
            self._folders_file, json.dumps({"config": str(self.config), "cache": str(self.cache)})
        )
        return bound is not None and bound.config != self.config

    def _remembered(self) -> Home | None:
        try:
            stored = json.loads(self._folders_file.read_bytes())
            return Home(Path(stored["config"]), self.data, Path(stored["cache"]))
        except OSError, ValueError, TypeError, KeyError:
            return None
