"""A ceiling as rules that the plugin enforces by itself, on tools that appear later too."""

from collections.abc import Iterable

from iris_core.capability import Capability
from iris_core.names import mcp_name, mcp_prefix, registered_name
from iris_core.profiles.ceiling import Ceiling
from iris_core.protocol.decision import Denials, PrefixRule

DENIED = "The operator does not allow this capability in this session. Do not retry it or work around it."

_ARGUMENTS = {
    "skill": ("name", "skill:"),
    "list_mcp_resources": ("server", "mcp:"),
    "list_mcp_resource_templates": ("server", "mcp:"),
    "read_mcp_resource": ("server", "mcp:"),
}


def compile_denials(ceiling: Ceiling, known: Iterable[Capability] = ()) -> Denials:
    """`known` settles what names alone cannot, such as whose tool `mcp__a__b__c` is."""
    if not ceiling.denied and not ceiling.members:
        return Denials()
    exact = dict.fromkeys(map(registered_name, ceiling.denied), DENIED)
    allowed = []
    for capability in known:
        if ceiling.denier(capability):
            exact[registered_name(capability.id)] = DENIED
        elif capability.kind == "mcp":
            allowed.append(capability.name)
    prefixes = []
    for recipe in sorted({*ceiling.denied, *ceiling.members}):
        kind, _, server = recipe.partition(":")
        if kind == "mcp" and "/" not in server:
            members = () if recipe in ceiling.denied else ceiling.members[recipe][0]
            prefix = mcp_prefix(server)
            exempt = {mcp_name(server, m) for m in members} | {n for n in allowed if n.startswith(prefix)}
            prefixes.append(PrefixRule(prefix=prefix, exempt=tuple(sorted(exempt)), message=DENIED))
    return Denials(exact=exact, prefixes=tuple(prefixes), arguments=_ARGUMENTS)
