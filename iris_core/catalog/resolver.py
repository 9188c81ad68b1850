"""From what a model or a person calls a capability to the capability."""

from collections.abc import Iterable
from functools import cached_property

from iris_core.protocol.capability import Capability
from iris_core.protocol.ids import Id


class Resolver:
    def __init__(self, capabilities: Iterable[Capability]) -> None:
        found = {capability.id: capability for capability in capabilities}
        self.capabilities = dict(sorted(found.items()))
        self.by_name = {c.name: c for c in found.values() if c.kind != "skill" and not c.is_family}
        """Tools, by the name that the harness registers."""

    def resolve(self, reference: str) -> Capability | None:
        """By id or registered name, by an id without its kind, or by a name that just one MCP tool has."""
        bare = Id(reference).unprefixed
        if exact := self.capabilities.get(reference) or self.by_name.get(bare):
            return exact
        guesses = (self.capabilities.get(f"{kind}:{bare}") for kind in ("skill", "pack", "mcp", "provider"))
        name = Id(reference).spoken if Id(reference).server else reference
        return next(filter(None, guesses), None) or self.by_name.get(name) or self._mcp_tools.get(name)

    @cached_property
    def _mcp_tools(self) -> dict[str, Capability | None]:
        """By their names on their servers; `None` where two servers share one."""
        found: dict[str, Capability | None] = {}
        for tool in self.capabilities.values():
            if tool.kind == "mcp" and not tool.is_family:
                name = Id(tool.id).name
                found[name] = None if name in found else tool
        return found
