"""The operator's limits on one mode."""

import json
import re
from collections.abc import Callable, Collection, Hashable
from functools import cached_property

from iris_core.base.model import Model
from iris_core.catalog.packs import OTHER_TOOLS, SKILLS, PackTable, built_in_packs
from iris_core.catalog.patterns import lists, pack_pattern
from iris_core.catalog.texts import hash_of
from iris_core.config.inheritance import allowlists_in, denials_in
from iris_core.config.profiles import GLOBAL, Capabilities
from iris_core.config.renaming import Rename
from iris_core.protocol.capability import Capability
from iris_core.protocol.ids import Id

SESSION = "this session"
"""In place of a layer, for what the operator has denied in one session."""


def subject_of(capability: Capability) -> str:
    """The name by which the plugin matches it against denials."""
    return capability.id if capability.kind == "skill" or capability.is_family else capability.name


def member_name(capability: Capability, family: str) -> str:
    """What the family's allowlist calls it."""
    return Id(capability.id).name if Id(family).is_server else capability.name


class Ceiling(Model):
    """A capability is allowed unless it, or any family that lists it, is denied or leaves it out."""

    denied: dict[str, str] = {}
    """Id: the layer that denies it, `global` or the mode."""
    members: dict[str, tuple[frozenset[str], str]] = {}
    """Id of a family: (the only members allowed, the layer that says so)."""
    packs: dict[str, str] = {}
    """The pattern of each pack above, so that editing a pack lifts nothing in a running session."""

    @classmethod
    def of(cls, capabilities: Capabilities, mode: str | None, packs: PackTable | None = None) -> Ceiling:
        ids = dict(denials_in(capabilities, mode or GLOBAL).values())
        allowlists = allowlists_in(capabilities, mode or GLOBAL).items()
        members = {family: (frozenset(names), layer) for family, (names, layer) in allowlists}
        table = packs or built_in_packs()
        patterns = {i: pack_pattern(i, table) for i in (*ids, *members) if Id(i).kind == "pack"}
        return cls(denied=ids, members=members, packs=patterns)

    @property
    def limits(self) -> bool:
        return bool(self.denied or self.members)

    def denier(self, capability: Capability) -> str | None:
        """The layer that puts the capability above the ceiling, if one does."""
        recipe = self.obstacle(capability)
        return recipe and (self.denied.get(recipe) or self.members[recipe][1])

    def obstacle(self, capability: Capability) -> str | None:
        """The recipe whose denial or allowlist bars the capability, if one does."""
        subject = subject_of(capability)
        if recipe := self._subjects.get(subject):
            return recipe
        if self._bars(capability.group, capability):
            return capability.group
        if not self.packs or not lists(self._any_pack, capability) or capability.is_family:
            return None
        for pack, matches in self._matchers:
            # By name alone, a provider's tools would pass for ones that belong nowhere.
            if pack == OTHER_TOOLS and Id(capability.group).kind != "pack":
                continue
            listed = matches.fullmatch(subject) if pack == OTHER_TOOLS else lists(matches, capability)
            if listed and self._bars(pack, capability):
                return pack
        return None

    def _bars(self, family: str, capability: Capability) -> bool:
        """Whether the family's own limits bar a member of it."""
        if family in self.denied:
            return True
        allowlist = self.members.get(family)
        # The list of the skills pack chooses among skills, which all need the tool that loads them.
        if not allowlist or (family == SKILLS and capability.kind != "skill"):
            return False
        return member_name(capability, family) not in allowlist[0]

    def bearing_on(self, family: str) -> Hashable:
        """Equal for ceilings that treat the family's members alike."""
        return self._bearings[Id(family).is_server]

    def tightened(self, other: Ceiling) -> Ceiling:
        """Allows only what both allow. Where both deny, the other's layer is named."""
        members = self.members | other.members
        for family in self.members.keys() & other.members.keys():
            mine, (theirs, layer) = self.members[family][0], other.members[family]
            members[family] = self.members[family] if mine < theirs else (mine & theirs, layer)
        packs = self.packs | other.packs
        for pack in self.packs.keys() & other.packs.keys():
            old, new = self.packs[pack], other.packs[pack]
            packs[pack] = old if new in old else f"{old}|{new}"
        return Ceiling(denied=self.denied | other.denied, members=members, packs=packs)

    def denying(self, ids: Collection[str], packs: PackTable) -> Ceiling:
        """With denials for one session added."""
        new = [i for i in ids if Id(i).registered not in self._subjects]
        patterns = {i: pack_pattern(i, packs) for i in new if Id(i).kind == "pack"}
        return self.tightened(Ceiling(denied=dict.fromkeys(new, SESSION), packs=patterns))

    @property
    def from_settings(self) -> Ceiling:
        """Without the denials for one session."""
        denied = {i: layer for i, layer in self.denied.items() if layer != SESSION}
        packs = {i: pattern for i, pattern in self.packs.items() if i in denied or i in self.members}
        return self if denied == self.denied else Ceiling(denied=denied, members=self.members, packs=packs)

    def labelled(self, label: Callable[[str], str]) -> Ceiling:
        """With another name for each layer."""
        members = {family: (names, label(layer)) for family, (names, layer) in self.members.items()}
        denied = {recipe: label(layer) for recipe, layer in self.denied.items()}
        return Ceiling(denied=denied, members=members, packs=self.packs)

    def following(self, rename: Rename, label: Callable[[str], str] = str) -> Ceiling:
        """What holds for a provider's or a server's old name holds for its new one too."""
        follow = rename.follow
        lists = {
            family: (names | {*map(follow, names)} if family in self.packs else names, layer)
            for family, (names, layer) in self.members.items()
        }
        moved = Ceiling(
            denied={
                follow(recipe): layer for recipe, layer in self.denied.items() if follow(recipe) != recipe
            },
            members={rename.new: lists[rename.old]} if rename.old in lists else {},
            packs={
                pack: f"{old}|{new}"
                for pack, old in self.packs.items()
                if (new := rename.follow_pattern(old)) not in old
            },
        )
        return moved.labelled(label).tightened(Ceiling(denied=self.denied, members=lists, packs=self.packs))

    @cached_property
    def signature(self) -> str:
        """Equal for equal limits, whichever layer sets them."""
        members = {family: sorted(names) for family, (names, _) in self.members.items()}
        return hash_of(json.dumps([sorted(self._subjects), members, self.packs], sort_keys=True))

    @cached_property
    def _subjects(self) -> dict[str, str]:
        return {Id(recipe).registered: recipe for recipe in self.denied}

    @cached_property
    def _bearings(self) -> tuple[Hashable, Hashable]:
        """On any family, and on a server, to which the denial of a native tool or a skill is nothing."""
        lists = frozenset((family, names) for family, (names, _) in self.members.items())
        on_servers = frozenset(subject for subject in self._subjects if subject.startswith(("mcp", "pack:")))
        shared = lists, frozenset(self.packs.items())
        return (frozenset(self._subjects), shared), (on_servers, shared)

    @cached_property
    def _any_pack(self) -> re.Pattern[str]:
        """Rules most of a large catalog out in one match."""
        return re.compile("|".join(self.packs.values()))

    @cached_property
    def _matchers(self) -> list[tuple[str, re.Pattern[str]]]:
        return [(pack, re.compile(pattern)) for pack, pattern in self.packs.items()]
