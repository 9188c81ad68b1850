"""One catalog of an agent's tools, skills and MCP tools, with the families that they belong to."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from iris_core.base.model import json_object
from iris_core.catalog.packs import OTHER_TOOLS, SKILLS, PackTable
from iris_core.catalog.patterns import lists, tools_pattern
from iris_core.catalog.resolver import Resolver
from iris_core.catalog.source import Source
from iris_core.protocol.capability import Capability, Kind
from iris_core.protocol.harness import Skill, ToolFacts
from iris_core.protocol.ids import Id, tool_id
from iris_core.protocol.names import raw_name_in


def tool_capability(facts: ToolFacts) -> Capability:
    found = tool_id(facts.name, raw_name_in(facts.empty_result))
    group, parameters = Id(found).server, json_object(facts.parameters)
    kind: Kind = "mcp" if group else "tool"
    server = Id(group).name
    return Capability(found, kind, facts.name, facts.description, server, (), parameters, group, facts.size)


def searchable(capabilities: Collection[Capability]) -> list[Capability]:
    """What search ranks. A family is found through its members, or by itself while none is known."""
    groups = {capability.group for capability in capabilities}
    return [c for c in capabilities if not c.is_family or (c.kind == "mcp" and c.id not in groups)]


class Catalog(Resolver):
    """Immutable, so that sessions with the same capabilities share it."""

    def __init__(
        self,
        tools: Iterable[Capability],
        skills: Iterable[Skill],
        table: PackTable,
        servers: Iterable[str] = (),
        sources: Sequence[Source] = (),
        mounted: Collection[str] = (),
    ) -> None:
        """`servers` are those that the harness has a client for, whether or not they answer."""
        found = {tool.id: tool for tool in tools}
        for skill in skills:
            # The size is that of the skill's line in the native list.
            size = len(skill.name) + len(skill.description) + 7
            found[f"skill:{skill.name}"] = Capability(
                f"skill:{skill.name}", "skill", skill.name, skill.description, group=SKILLS, size=size
            )
        self.live = frozenset(found)
        """What the harness has registered; the rest is only declared."""
        connected = {f"mcp:{server}" for server in servers} | {c.group for c in found.values() if c.server}
        self.sources = {s.key: s for s in sources if s.key in mounted or s.key not in connected}
        self.packs = {f"pack:{name}": pack for name, pack in table.packs.items()}
        self._declare(found, mounted)
        self.members = self._group(found, table)
        self.down = frozenset(connected - self.members.keys() - self.sources.keys())
        for family in {*self.members, *self.sources, *self.down}:
            found[family] = self._family(family)
        super().__init__(found.values())

    @classmethod
    def recorded(cls, capabilities: Iterable[Capability], table: PackTable) -> Catalog:
        """From the capabilities that the journal has of a session."""
        return cls([c for c in capabilities if not c.is_family], (), table)

    @cached_property
    def searchable(self) -> list[Capability]:
        return searchable(self.capabilities.values())

    @cached_property
    def explicit(self) -> frozenset[str]:
        """What only an activation by name may reveal."""
        packs = (name for name, pack in self.packs.items() if pack.explicit)
        return frozenset(member for name in packs for member in self.members.get(name, ()))

    @cached_property
    def cued_only(self) -> frozenset[str]:
        """What is of use only while a prompt section calls for it, as `exit_plan_mode` is in plan mode."""
        packs = (
            n
            for n, pack in self.packs.items()
            if pack.cues and all(c.startswith("section:") for c in pack.cues)
        )
        return frozenset(member for name in packs for member in self.members.get(name, ()))

    def source_of(self, capability: Capability) -> Source | None:
        return self.sources.get(capability.group or capability.id)

    def owners(self, section: str) -> tuple[str, ...] | None:
        """The tools that a prompt section is guidance for; `None` if it is not guidance."""
        for name, pack in self.packs.items():
            if section in pack.guidance and name in self.members:
                return self.members[name]
        if loader := self.loader_of(section):
            return (loader.id,)
        if section not in self.capabilities:
            return None
        return self.members.get(section, ()) if Id(section).server else (section,)

    def loader_of(self, section: str) -> Capability | None:
        """The harness's own tool for loading a server's tools on demand, if the section lists those."""
        server = f"mcp:{Id(section).section_server}"
        return self.capabilities.get(f"{server}/load_tools") if section == f"{server}:tools" else None

    def _declare(self, found: dict[str, Capability], mounted: Collection[str]) -> None:
        for source in self.sources.values():
            for declared in source.capabilities:
                if source.key not in mounted:
                    # A tool of the harness keeps its name against a provider that wants it too.
                    found.setdefault(declared.id, declared)
                elif live := found.get(declared.id):
                    found[declared.id] = replace(live, keywords=declared.keywords, group=source.key)
                elif declared.name in source.required:
                    # It stays, so that its activation is told why the mount fell short.
                    found[declared.id] = declared

    def _group(self, found: dict[str, Capability], table: PackTable) -> dict[str, tuple[str, ...]]:
        """Files each tool under the first pack that lists it, and gives it that pack's keywords."""
        members: dict[str, set[str]] = defaultdict(set)
        patterns = {name: re.compile(tools_pattern(pack.tools)) for name, pack in self.packs.items()}
        # One match rules out most of a large catalog.
        any_pack = re.compile("|".join(pattern.pattern for pattern in patterns.values()))
        listed = [c.id for c in found.values() if lists(any_pack, c)]
        for name, pack in self.packs.items():
            for tool in [found[i] for i in listed if lists(patterns[name], found[i])]:
                members[name].add(tool.id)
                found[tool.id] = replace(_with_keywords(tool, pack.keywords), group=tool.group or name)
        for known in table.keywords.keys() & found.keys():
            found[known] = _with_keywords(found[known], table.keywords[known])
        for capability in list(found.values()):
            if not capability.group:
                found[capability.id] = replace(capability, group=OTHER_TOOLS)
            if capability.kind != "skill":
                members[capability.group or OTHER_TOOLS].add(capability.id)
        return {family: tuple(sorted(ids)) for family, ids in members.items()}

    def _family(self, family: str) -> Capability:
        name = Id(family).name
        about = self.packs.get(family) or self.sources.get(family)
        description = about.description if about else ""
        if Id(family).is_server:
            return Capability(family, "mcp", name, description, server=name)
        return Capability(family, "pack", name, description)


def _with_keywords(capability: Capability, keywords: Iterable[str]) -> Capability:
    return replace(capability, keywords=tuple(dict.fromkeys((*capability.keywords, *keywords))))
