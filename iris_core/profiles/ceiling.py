"""The operator's limits on one mode."""

from __future__ import annotations

from iris_core.capability import Capability
from iris_core.config.profiles import Capabilities
from iris_core.model import Model

GLOBAL = "global"


class Ceiling(Model):
    denied: dict[str, str] = {}
    """Id: the layer that denies it, `global` or the mode."""
    members: dict[str, tuple[frozenset[str], str]] = {}
    """Id of a server or provider: (the only members allowed, the layer that says so)."""

    @classmethod
    def of(cls, capabilities: Capabilities, mode: str | None) -> Ceiling:
        denied: dict[str, str] = {}
        members: dict[str, tuple[frozenset[str], str]] = {}
        for layer, overrides in (
            (GLOBAL, capabilities.everywhere),
            (mode, capabilities.profiles.get(mode or "")),
        ):
            for recipe, override in (overrides or {}).items():
                if override.selected is False:
                    denied[recipe] = layer or GLOBAL
                elif override.selected:
                    denied.pop(recipe, None)
                if override.members is not None:
                    members[recipe] = (frozenset(override.members), layer or GLOBAL)
        return cls(denied=denied, members=members)

    def denier(self, capability: Capability) -> str | None:
        """The layer that puts the capability above the ceiling, if one does."""
        if layer := self.denied.get(capability.id) or self.denied.get(capability.group):
            return layer
        if allowlist := self.members.get(capability.group):
            member = capability.id.partition("/" if capability.kind == "mcp" else ":")[2]
            return None if member in allowlist[0] else allowlist[1]
        return None
