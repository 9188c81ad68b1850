"""The settings in force in one folder: the global ones, the project's shared file, and its private ones.

Denials add up, so no layer lifts another's. For all else, private settings beat the shared file, which
beats the global ones.
"""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial, reduce
from pathlib import Path
from typing import NamedTuple

from iris_core.base.files import file_stamp
from iris_core.base.home import Home
from iris_core.base.projects import (
    PROJECT_FILE,
    enclosing_folders,
    project_root,
    real_folder,
    settings_folder,
    worktrees_of,
)
from iris_core.base.text import tr
from iris_core.catalog.ceiling import Ceiling
from iris_core.catalog.packs import PackTable, pack_table
from iris_core.catalog.source import Source
from iris_core.config.entries import entries, with_entries
from iris_core.config.limits import Limits
from iris_core.config.origins import Origin, layer_label
from iris_core.config.profiles import Capabilities
from iris_core.config.providers import Entry
from iris_core.config.renaming import Rename
from iris_core.config.settings import Config, Pack, ProjectConfig, ProjectSettings, Settings
from iris_core.config.trust import ProjectState, read_project, record_path, recorded_folders
from iris_core.sources.contracts import configured
from iris_core.sources.declarations import source_for
from iris_core.sources.moves import former_roots
from iris_core.sources.renames import ScopedRename, notice_renames, relied_on


class Block(NamedTuple):
    """One layer's settings, and the home that its paths and records go by."""

    origin: Origin
    home: Home
    config: Config | ProjectConfig


@dataclass(frozen=True, eq=False)
class InForce:
    home: Home
    config: Config
    folder: Path | None = None
    """`None` for what holds outside any project."""
    places: tuple[Path, ...] = ()
    """The folders whose denials hold in it."""
    files: dict[Path, ProjectState] = field(default_factory=dict)
    """By folder: the project's own file, and those of the folders around, of which only denials count."""
    stamps: dict[Path, tuple[int, ...]] = field(default_factory=dict)

    @classmethod
    def read(cls, home: Home, config: Config, folder: Path | None = None) -> InForce:
        home, files, stamps = home.unscoped, {}, dict[Path, tuple[int, ...]]()
        places = _places(home, config, folder) if folder else ()
        for place in places:
            marks = (place / PROJECT_FILE, record_path(home, place))
            # Taken first, so that a change during the reading is not missed.
            stamps |= {path: file_stamp(path) for path in marks}
            if any(map(os.path.lexists, marks)):
                files[place] = read_project(home, place, entries(config.iris))
                stamps = {path: file_stamp(path) for path in files[place].watched} | stamps
        return cls(home, config, folder, places, files, stamps)

    @property
    def is_outdated(self) -> bool:
        return any(file_stamp(path) != stamp for path, stamp in self.stamps.items())

    @cached_property
    def root(self) -> Path | None:
        return self.folder and project_root(self.folder)

    @cached_property
    def shared_folder(self) -> Path | None:
        """Where the project's own file is, or would be."""
        return self.folder and settings_folder(self.folder)

    @property
    def own_file(self) -> ProjectState | None:
        return self.files.get(self.shared_folder) if self.shared_folder else None

    @property
    def problems(self) -> list[str]:
        message = tr("The project's last good denials hold. {problem}")
        found: list[str] = [message.format(problem=s.problem) for s in self.files.values() if s.problem]
        if self.shared_folder and os.path.lexists(misnamed := self.shared_folder / ".iris.yml"):
            found.append(tr("{path} is ignored, with its denials. Name it .iris.yaml.").format(path=misnamed))
        return found

    @property
    def waiting(self) -> dict[Path, ProjectState]:
        """The files with something to trust. Of another folder's, only a lifted denial matters here."""
        return {f: s for f, s in self.files.items() if s.lifts or (s.grants and f == self.shared_folder)}

    @cached_property
    def blocks(self) -> list[Block]:
        """The weakest first."""
        blocks = [Block("global", self.home, self.config)]
        if self.shared_folder and self.own_file:
            blocks.append(
                Block("project", self.home.within(self.shared_folder, shared=True), self.own_file.granted)
            )
        if self.root and (private := self.config.private(self.root)) != ProjectConfig():
            blocks.append(Block("private", self.home.within(self.root), private))
        return blocks

    @cached_property
    def owners(self) -> dict[str, Block]:
        """By source key, the layer whose entry counts."""
        return {key: block for block in self.blocks for key in entries(block.config.iris)}

    @cached_property
    def settings(self) -> Settings:
        merged = self.config.iris
        for added in (block.config.iris for block in self.blocks[1:]):
            words = {i: (*merged.keywords.get(i, ()), *more) for i, more in added.keywords.items()}
            packs = {name: _overlaid(merged.packs.get(name), pack) for name, pack in added.packs.items()}
            merged = with_entries(merged, entries(merged) | entries(added)).model_copy(
                update={
                    "pinned": tuple(dict.fromkeys((*merged.pinned, *added.pinned))),
                    "packs": merged.packs | packs,
                    "keywords": merged.keywords | words,
                }
            )
        return merged

    @cached_property
    def packs(self) -> PackTable:
        """One object for equal tables, so that the sessions of several projects share their catalogs."""
        packs = {name: pack.model_dump(exclude_unset=True) for name, pack in self.settings.packs.items()}
        return _pack_table(json.dumps({"packs": packs, "keywords": self.settings.keywords}))

    @cached_property
    def sources(self) -> tuple[Source, ...]:
        return tuple(source_for(k, e, self.owners[k].home) for k, e in entries(self.settings).items())

    def forget_sources(self) -> None:
        """After a scan, which changes them."""
        self.__dict__.pop("sources", None)

    @cached_property
    def renames(self) -> dict[int, ScopedRename]:
        """Those that bear on this folder, by their place among all."""
        known = notice_renames(self.home, "", entries(self.config.iris))
        if self.root:
            own = {k: e for block in self.blocks[1:] for k, e in entries(block.config.iris).items()}
            known = notice_renames(self.home, str(self.shared_folder), own)
        projects = ("", str(self.root), str(self.shared_folder))
        return {number: rename for number, rename in enumerate(known) if rename.project in projects}

    def configured(self, mode: str | None) -> dict[str, Entry]:
        """Each entry with the fields that the Profiles set."""
        found = entries(self.settings)
        for block in self.blocks:
            found = {k: configured(k, e, block.config.capabilities, mode) for k, e in found.items()}
        return found

    @cached_property
    def former_names(self) -> list[Rename]:
        """From each to the name of today.

        One that is in use again means the entry that has it now, and the renamed one too for as long as
        that would otherwise lose a denial.
        """
        today: dict[int, Rename] = {}
        latest: dict[tuple[bool, str], int] = {}
        for number, rename in self.renames.items():
            today = {
                n: Rename(old=r.old, new=rename.new) if r.new == rename.old else r for n, r in today.items()
            }
            today[number] = Rename(old=rename.old, new=rename.new)
            latest[bool(rename.project), rename.old] = number
        in_use = {
            (block.origin != "global", key) for block in self.blocks for key in entries(block.config.iris)
        }
        followed = {number for old, number in latest.items() if old not in in_use}
        scopes = {"": [Limits.of(self.config)]} if today else {}
        if today and self.folder:
            scopes[str(self.shared_folder)] = [limits for origin, limits in self.limits if origin != "global"]
        for scope, written in scopes.items():
            needed = {n for n, rename in today.items() if any(limits.lags(rename) for limits in written)}
            needed = {n for n in needed if scope or not self.renames[n].project}
            followed |= relied_on(self.home, scope, needed, needed & followed)
        return [r for number, r in today.items() if number in followed and r.old != r.new]

    def ceiling(self, mode: str | None) -> Ceiling:
        parts = ((origin, self._ceiling(origin, limits, mode)) for origin, limits in self.limits)
        return self._joined(c if o == "global" else c.labelled(partial(layer_label, o)) for o, c in parts)

    def ceiling_if(self, edited: Origin, capabilities: Capabilities, mode: str) -> Ceiling:
        """If one layer had these overrides. Only what no other layer denies goes by a plain mode's name."""
        limits = dict(self.limits)[edited].model_copy(update={"capabilities": capabilities})
        others = (
            self._ceiling(origin, theirs, mode).labelled(partial(layer_label, origin))
            for origin, theirs in self.limits
            if origin != edited
        )
        return self._joined((self._ceiling(edited, limits, mode), *others))

    @property
    def modes(self) -> set[str]:
        """Those that some layer treats in a way of their own."""
        return {mode for _, limits in self.limits for mode in limits.capabilities.profiles}

    @cached_property
    def limits(self) -> list[tuple[Origin, Limits]]:
        """The operator's own come last."""
        found: list[tuple[Origin, Limits]] = []
        for place, state in self.files.items():
            if place != self.shared_folder:
                found.append(("enclosing", state.held))
            elif state.held.lifted_by(state.limits):
                found.append(("held", state.held))
        for place in self.places if self.config.projects else ():
            if place != self.root and (limits := Limits.of(self.config.private(place))):
                found.append(("enclosing", limits))
        if self.root and self.config.projects:
            former = former_roots(self.home, [*map(real_folder, self.config.projects)], self.root)
            found += [("moved", Limits.of(self.config.private(place))) for place in former]
        own = self.own_file
        found.append(("project", own.limits if own else Limits()))
        found.append(("private", Limits.of(self.config.private(self.root)) if self.root else Limits()))
        return [*found, ("global", Limits(capabilities=self.config.capabilities))]

    def _ceiling(self, origin: Origin, limits: Limits, mode: str | None) -> Ceiling:
        if not limits:
            return Ceiling()
        # No project can take a tool out of a denied pack by defining that pack anew.
        ceiling = Ceiling.of(limits.capabilities, mode, _extended(self._own_packs, limits))
        is_complete = origin == "global" or not ceiling.packs
        return (
            ceiling if is_complete else ceiling.tightened(Ceiling.of(limits.capabilities, mode, self.packs))
        )

    def _joined(self, parts: Iterable[Ceiling]) -> Ceiling:
        ceiling = reduce(Ceiling.tightened, (part for part in parts if part.limits), Ceiling())
        for rename in self.former_names if ceiling.limits else ():
            ceiling = ceiling.following(rename, partial(layer_label, "renamed"))
        return ceiling

    @cached_property
    def _own_packs(self) -> PackTable:
        return pack_table(self.config.iris.packs)


def _places(home: Home, config: Config, folder: Path) -> tuple[Path, ...]:
    places = enclosing_folders(folder)
    if not os.path.isdir(project_root(folder) / ".git"):  # noqa: PTH112 (it never raises)
        # A worktree whose `.git` was overwritten is still listed by its repository.
        known = (*map(real_folder, config.projects), *recorded_folders(home))
        places += [root for root in known if not set(places).isdisjoint(worktrees_of(root))]
    return tuple(dict.fromkeys(places))


@lru_cache(maxsize=64)
def _pack_table(edits: str) -> PackTable:
    settings = ProjectSettings.model_validate_json(edits)
    return pack_table(settings.packs, settings.keywords)


def _overlaid(below: Pack | None, above: Pack) -> Pack:
    return below.model_copy(update={k: getattr(above, k) for k in above.model_fields_set}) if below else above


def _extended(table: PackTable, limits: Limits) -> PackTable:
    packs = {
        name: Pack(tools=tuple(dict.fromkeys((*table.packs.get(name, Pack()).tools, *tools))))
        for name, tools in limits.packs.items()
    }
    return PackTable(packs=table.packs | packs)
