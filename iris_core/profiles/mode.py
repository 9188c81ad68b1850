"""One mode as Iris last saw it, and which of its capabilities a ceiling allows."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Literal

from iris_core.base.text import tr
from iris_core.catalog.ceiling import Ceiling
from iris_core.catalog.packs import SKILLS
from iris_core.catalog.texts import hash_of
from iris_core.config.origins import scope_title, split_label
from iris_core.config.profiles import GLOBAL
from iris_core.profiles.recipes import CARRIERS, SKILL_LOADER, TRANSPORT, Composition, Recipe, recipes_of
from iris_core.protocol.capability import Capability
from iris_core.protocol.ids import Id
from iris_core.protocol.names import mode_name

BUILT_IN = ("standard", "ptc", "cordis", "minimal")
NO_MODE = ""
"""Of the headless and SDK profiles. Only Global applies to it."""

Origin = Literal["session", "probe", "unseen"]
Verdicts = dict[Hashable, list[str]]
"""A cache of which members of each family are denied. Modes share it, as their servers mostly agree."""


def mode_title(mode: str) -> str:
    """Also of a layer of other settings, such as `project:standard`."""
    origin, layer = split_label(mode)
    if layer != mode:
        return scope_title(origin) if layer == GLOBAL else f"{scope_title(origin)} · {mode_title(layer)}"
    return {GLOBAL: tr("Global"), NO_MODE: tr("Headless")}.get(mode) or mode_name(mode)


@dataclass(frozen=True, eq=False)
class Mode:
    id: str
    origin: Origin
    composition: Composition

    @cached_property
    def recipes(self) -> dict[str, Recipe]:
        return recipes_of(self.composition)

    @cached_property
    def children(self) -> dict[str, list[str]]:
        """Family: the ids that are filed under it. The families themselves are under the empty id."""
        filed = defaultdict[str, list[str]](list)
        for recipe in self.recipes.values():
            filed[recipe.family].append(recipe.id)
        return dict(filed)

    @property
    def families(self) -> list[Recipe]:
        return [self.recipes[name] for name in self.children.get("", ())]

    @cached_property
    def dependents(self) -> list[Recipe]:
        """Recipes that stop working when one that they require is denied."""
        return [recipe for recipe in self.recipes.values() if not CARRIERS.issuperset(recipe.requires)]

    @cached_property
    def clashes(self) -> list[tuple[Capability, Capability]]:
        """Pairs of tools from different families that would register one name."""
        catalog = self.composition.catalog
        declared = defaultdict[str, list[Capability]](list)
        for source in catalog.sources.values():
            for capability in source.capabilities if source.enabled else ():
                declared[capability.name].append(capability)
        for capability in map(catalog.capabilities.__getitem__, catalog.live if declared else ()):
            if capability.kind != "skill" and capability.name in declared:
                declared[capability.name].append(capability)
        return [pair for rivals in declared.values() for pair in combinations(rivals, 2)]

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        """For each family, a hash of all that a plan may have relied on."""
        return {
            r.id: hash_of(repr((r.assembleable, r.healthy, r.selected, r.requires, tuple(r.members))))[:8]
            for r in self.families
        }

    def capability(self, recipe: str) -> Capability:
        """If the mode lacks it, a placeholder that is built from the id."""
        catalog = self.composition.catalog
        kind, name = Id(recipe).kind, Id(recipe).name
        if known := catalog.capabilities.get(recipe) or (kind == "tool" and catalog.by_name.get(name)):
            return known
        if kind == "skill":
            return Capability(recipe, "skill", name, group=SKILLS)
        if kind == "mcp":
            group = "" if Id(recipe).is_server else Id(recipe).server
            return Capability(recipe, "mcp", Id(recipe).registered, group=group)
        return Capability(recipe, "tool" if kind == "tool" else "pack", name)

    def recipe(self, recipe: str) -> Recipe | None:
        """By id, or by `tool:` and its registered name."""
        return self.recipes.get(recipe) or self.recipes.get(self.capability(recipe).id)

    def usable(self, ceiling: Ceiling, verdicts: Verdicts | None = None) -> frozenset[str]:
        """The single capabilities that a session could use, and the servers whose tools are not known yet."""
        if self.composition.code and ceiling.obstacle(TRANSPORT):
            return frozenset()
        verdicts = {} if verdicts is None else verdicts
        barred: set[str] = set()
        for family, (ids, capabilities) in self._offered.items() if ceiling.limits else ():
            key = family, ids, ceiling.bearing_on(family)
            if key not in verdicts:
                verdicts[key] = [capability.id for capability in filter(ceiling.obstacle, capabilities)]
            barred.update(verdicts[key])
        if SKILL_LOADER in barred:
            barred.update(self.recipes[SKILLS].members.values())
        return self._offered_ids - barred

    def in_order(self, ids: frozenset[str]) -> tuple[str, ...]:
        return tuple(filter(ids.__contains__, self.recipes)) if ids else ()

    @cached_property
    def _offered(self) -> dict[str, tuple[frozenset[str], list[Capability]]]:
        """By the family that they are filed under."""
        filed = defaultdict[str, list[Capability]](list)
        for capability in (*self.composition.catalog.searchable, TRANSPORT):
            if (recipe := self.recipes.get(capability.id)) and recipe.selected:
                filed[capability.group].append(capability)
        return {family: (frozenset(c.id for c in found), found) for family, found in filed.items()}

    @cached_property
    def _offered_ids(self) -> frozenset[str]:
        return frozenset[str]().union(*(ids for ids, _ in self._offered.values()))
