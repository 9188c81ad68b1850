"""Which recipes each mode has: the journal's latest catalogs, under what config.yaml declares now."""

import json
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from iris_core.base.errors import ConfigError
from iris_core.base.files import is_missing
from iris_core.base.home import Home
from iris_core.catalog.catalog import Catalog
from iris_core.catalog.ceiling import Ceiling
from iris_core.catalog.packs import PackTable, pack_table
from iris_core.catalog.source import Source
from iris_core.catalog.texts import hash_of
from iris_core.config.entries import entries
from iris_core.config.file import ConfigFile, revision_of
from iris_core.config.origins import origin_of
from iris_core.config.profiles import GLOBAL, Capabilities
from iris_core.config.scopes import load_config, load_scope
from iris_core.config.settings import Config
from iris_core.journal.queries import catalog_mark, latest_by_mode
from iris_core.journal.reader import JournalReader
from iris_core.profiles.mode import BUILT_IN, NO_MODE, Mode, Origin, Verdicts
from iris_core.profiles.recipes import Composition, Recipe
from iris_core.protocol.capability import Capability
from iris_core.protocol.events import Availability, Mounted
from iris_core.protocol.harness import Skill
from iris_core.protocol.ids import Id
from iris_core.sources.in_force import InForce


@dataclass(frozen=True, eq=False)
class ModeInventory:
    """The settings and each mode's capabilities at one moment: all that planning reads."""

    config: Config
    settings_revision: str
    modes: dict[str, Mode]
    session: str | None = None
    """The session that stands for its mode, if not the latest."""
    home: Home | None = None
    """Its scope is the one that plans change. `config` has that scope's overrides alone."""
    in_force: InForce | None = None

    @cached_property
    def packs(self) -> PackTable:
        return pack_table(self.config.iris.packs)

    @cached_property
    def fingerprints(self) -> dict[str, dict[str, str]]:
        return {name: mode.fingerprints for name, mode in self.modes.items()}

    @cached_property
    def revision(self) -> str:
        return hash_of(json.dumps(self.fingerprints, sort_keys=True))[:16]

    @cached_property
    def usable(self) -> dict[str, frozenset[str]]:
        """What a new session of each mode would have now."""
        capabilities, verdicts = self.config.capabilities, Verdicts()
        return {n: mode.usable(self.ceiling(capabilities, n), verdicts) for n, mode in self.modes.items()}

    @property
    def needs_probe(self) -> bool:
        return any(self.modes[mode].origin == "unseen" for mode in BUILT_IN)

    def ceiling(self, capabilities: Capabilities, layer: str) -> Ceiling:
        if self.home and self.in_force:
            return self.in_force.ceiling_if(origin_of(self.home), capabilities, layer)
        return Ceiling.of(capabilities, layer, self.packs)

    def overruling(self, recipe: str, layer: str) -> str | None:
        """The layer of other settings that denies it, which no change to this scope can lift."""
        others = self.ceiling(Capabilities(), layer)
        return others.denier(self.capability(recipe, layer)) if others.limits else None

    def capability(self, recipe: str, layer: str) -> Capability:
        """As the layer's own mode knows it, if it does."""
        modes = [*self.under(layer), *self.modes.values()]
        return next((mode for mode in modes if mode.recipe(recipe)), modes[0]).capability(recipe)

    def denies(self, recipe: str, layer: str) -> bool:
        return bool(self.ceiling(self.config.capabilities, layer).obstacle(self.capability(recipe, layer)))

    def denies_by_itself(self, recipe: str, layer: str) -> bool:
        """Whether the overrides that plans change do, whatever other settings say."""
        ceiling = Ceiling.of(self.config.capabilities, layer, self.packs)
        return bool(ceiling.obstacle(self.capability(recipe, layer)))

    def under(self, layer: str) -> list[Mode]:
        """The modes that a layer's overrides reach."""
        return [mode for mode in self.modes.values() if layer in (GLOBAL, mode.id)]

    def recipe(self, recipe: str) -> Recipe | None:
        """As the first mode that has it describes it."""
        return next(filter(None, (mode.recipe(recipe) for mode in self.modes.values())), None)

    def members(self, family: str) -> dict[str, str]:
        """Name: id, over all modes."""
        found: dict[str, str] = {}
        for mode in self.modes.values():
            if recipe := mode.recipes.get(family):
                found.update(recipe.members)
        return found


@dataclass(frozen=True)
class ObservedCatalog:
    """The capabilities that one session of a mode had."""

    origin: Origin = "unseen"
    capabilities: tuple[Capability, ...] = ()
    code: bool = False
    availability: Availability = field(default_factory=Availability)
    mounts: dict[str, str | None] = field(default_factory=dict)
    """Source: the error of its last mount."""


def probe_journal(home: Home) -> Path:
    """Of the sessions that `probe` ran. Another release of the harness has other tools."""
    from importlib.metadata import PackageNotFoundError, version

    try:
        return home.cache / f"modes-{version('deepseek-harness-runtime-bin')}.sqlite3"
    except PackageNotFoundError:
        return home.cache / "modes.sqlite3"


def journal_mark(home: Home) -> int:
    """Cheap to read, and different whenever the journal may hold a changed inventory."""
    if is_missing(home.journal):
        return 0
    with JournalReader(home.journal) as journal:
        return catalog_mark(journal)


def read_inventory(home: Home, session: str | None = None) -> ModeInventory:
    """Blocks while it reads. `session` stands for its mode in place of the latest one."""
    revision, config = revision_of(ConfigFile(home.config).content()), load_config(home)
    in_force = InForce.read(home, config, home.scope.folder if home.scope else None)
    if home.scope:
        own = in_force.files.get(home.scope.folder)
        if own and own.problem and home.scope.shared:
            raise ConfigError(own.problem)
        revision = revision_of(" ".join([revision, *(s.revision for s in in_force.files.values())]).encode())
        config = Config(iris=in_force.settings, capabilities=load_scope(home).capabilities)
    seen = _observed_modes(home.journal, "session", session, in_force.root)
    if not seen.keys() >= set(BUILT_IN):
        seen = _observed_modes(probe_journal(home), "probe") | seen
    return compose(config, revision, seen, in_force.sources, session, home, in_force)


def compose(
    config: Config,
    revision: str,
    seen: dict[str, ObservedCatalog],
    sources: tuple[Source, ...] = (),
    session: str | None = None,
    home: Home | None = None,
    in_force: InForce | None = None,
) -> ModeInventory:
    custom = sorted({*seen, *config.capabilities.profiles} - {*BUILT_IN, NO_MODE, GLOBAL})
    names = (*BUILT_IN, *custom, *([NO_MODE] if NO_MODE in seen else []))
    # Iris never shapes Minimal, and so mounts nothing in it.
    modes = {
        name: _mode(name, seen.get(name, ObservedCatalog()), config, () if name == "minimal" else sources)
        for name in names
    }
    inventory = ModeInventory(config, revision, modes, session, home, in_force)
    # Whoever reads it in a thread should not leave this for the window's.
    _ = inventory.revision, inventory.usable, [(mode.dependents, mode.clashes) for mode in modes.values()]
    return inventory


def _observed_modes(
    path: Path, origin: Origin, preferred: str | None = None, project: Path | None = None
) -> dict[str, ObservedCatalog]:
    if not path.exists():
        return {}
    with JournalReader(path) as journal:
        latest = latest_by_mode(journal) | (latest_by_mode(journal, str(project)) if project else {})
        sessions = {mode or NO_MODE: session for mode, session in latest.items()}
        if preferred and (row := journal.session(preferred)) and journal.events(preferred, kind="catalog"):
            sessions[row.mode or NO_MODE] = preferred
        return {mode: _observed(journal, session, origin) for mode, session in sessions.items()}


def _observed(journal: JournalReader, session: str, origin: Origin) -> ObservedCatalog:
    row = journal.session(session)
    standing = journal.events_of(session, Availability)
    return ObservedCatalog(
        origin,
        tuple(c for c in journal.catalog(session).values() if not c.is_family),
        bool(row and (row.mode == "ptc" or any(step.sdk for step in journal.steps(session, row.steps)))),
        standing[-1] if standing else Availability(),
        {e.source: e.error for e in journal.events_of(session, Mounted)},
    )


def _mode(name: str, seen: ObservedCatalog, config: Config, sources: tuple[Source, ...]) -> Mode:
    standing = seen.availability
    # The session's catalog also holds what config.yaml declared then, which is replaced by what it does now.
    declared = {*standing.lazy, *standing.off}
    was_source = {c.group for c in seen.capabilities if c.id in declared} | seen.mounts.keys()
    proven = {c.group for c in seen.capabilities if c.id not in standing.denied} - was_source
    was_source |= {source.key for source in sources} - proven
    own = [c for c in seen.capabilities if c.group not in was_source and Id(c.group).kind != "provider"]
    tools = [c if c.server else replace(c, group="") for c in own if c.kind != "skill"]
    skills = [Skill(name=c.name, description=c.description) for c in own if c.kind == "skill"]
    # A server that was never scanned has shown its tools if the session connected it.
    sources = tuple(
        replace(s, capabilities=tuple(c for c in seen.capabilities if c.group == s.key))
        if s.key in seen.mounts and Id(s.key).is_server and not s.capabilities
        else s
        for s in sources
    )
    down = [Id(key).name for key in standing.down]
    catalog = Catalog(tools, skills, pack_table(config.iris.packs), down, sources)
    failed = frozenset(key for key, error in seen.mounts.items() if error)
    return Mode(name, seen.origin, Composition(catalog, seen.code, entries(config.iris), failed))
