"""A pack as a regular expression, so that its limits also hold for tools that nobody has seen yet.

The plugin evaluates the same expressions, so they keep to what Python and JavaScript read alike.
"""

import re
from collections.abc import Iterable

from iris_core.catalog.packs import OTHER_TOOLS, SKILLS, PackTable
from iris_core.config.profiles import CONTROL_NAMES
from iris_core.protocol.capability import Capability
from iris_core.protocol.ids import Id

RUN_CODE = "run_code"
ANY_SKILL = "skill:.*"
_NEVER = "(?!)"
# A wildcard takes no control, no whole server, and not Code mode's transport.
_NOT_A_MEMBER = f"(?!(?:{'|'.join((*CONTROL_NAMES, RUN_CODE))}|(?:mcp|resources):[^/]*)$)"


def lists(pattern: re.Pattern[str], capability: Capability) -> bool:
    matches = pattern.fullmatch
    return bool(matches(capability.id) or (capability.kind != "skill" and matches(capability.name)))


def tools_pattern(entries: Iterable[str]) -> str:
    """For the names, ids and wildcards of a pack's `tools`."""
    return f"{_NOT_A_MEMBER}(?:{'|'.join(map(_alternatives, entries)) or _NEVER})"


def pack_pattern(pack: str, table: PackTable) -> str:
    """Matches the registered name or the id of each tool that the pack lists."""
    if pack == OTHER_TOOLS:
        listed = "|".join(_alternatives(tool) for other in table.packs.values() for tool in other.tools)
        return f"{_NOT_A_MEMBER}(?!(?:{listed or _NEVER})$|mcp__|skill:).*"
    known = table.packs.get(Id(pack).name)
    return tools_pattern([*(known.tools if known else ()), *(["skill:*"] if pack == SKILLS else [])])


def _alternatives(entry: str) -> str:
    if "*" not in entry and "?" not in entry:
        return _expression(Id(entry).registered)
    if "/" not in entry and not Id(entry).server:
        return _expression(Id(entry).unprefixed)
    # The harness replaces odd characters in an MCP tool's name, and then adds a hash.
    name = re.sub(r"[^A-Za-z0-9_*?-]", "_", re.sub("^mcp:", "mcp__", entry).replace("/", "__", 1))
    return f"{_expression(entry)}|{_expression(name)}(?:_[0-9a-f]{{12}})?"


def _expression(glob: str) -> str:
    escaped = re.sub(r"[\\^$.+()\[\]{}|]", r"\\\g<0>", glob)
    return re.sub(r"\*+", ".*", escaped.replace("?", "."))
