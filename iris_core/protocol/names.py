"""The names under which the harness registers MCP tools."""

import hashlib
import re

from iris_core.base.text import tr

_MCP = "mcp__"
_MAX_NAME, _HASH = 64, 12
_EMPTY_RESULT = re.compile(r"\((.*) returned no model-visible content\)", re.DOTALL)

PROFILE_MODES = {"sdk-minimal": "minimal"}
"""Profiles that have no modes, and yet the tools of one."""


def mode_name(mode: str | None) -> str:
    names = {"standard": tr("Standard"), "ptc": tr("Code"), "cordis": tr("Creator"), "minimal": tr("Minimal")}
    return names.get(mode or "", mode or "")


def mcp_prefix(server: str) -> str:
    return f"{_MCP}{server}__"


def mcp_name(server: str, tool: str) -> str:
    """The name that the harness's MCP client gives a server's tool."""
    joined = mcp_prefix(server) + tool
    # The harness replaces UTF-16 units, of which a character beyond the first plane has two.
    plain = re.sub(r"[^A-Za-z0-9_-]", lambda odd: "__" if ord(odd[0]) > 0xFFFF else "_", joined)
    if plain == joined and len(plain) <= _MAX_NAME:
        return plain
    digest = hashlib.sha256(f"{server}\0{tool}".encode()).hexdigest()[:_HASH]
    return f"{plain[: _MAX_NAME - _HASH - 1]}_{digest}"


def raw_name_in(empty_result: str | None) -> str | None:
    """The harness's MCP client keeps a tool's own name only in the text that it gives for an empty result."""
    match = _EMPTY_RESULT.fullmatch(empty_result or "")
    return match[1] if match else None


def split_mcp(name: str, raw_name: str | None = None) -> tuple[str, str] | None:
    """(server, tool). Either may hold `__`, so only the tool's own name makes the split certain."""
    if not name.startswith(_MCP):
        return None
    rest = name.removeprefix(_MCP)
    cuts = [cut.start() for cut in re.finditer("(?=__)", rest) if cut.start()]
    for cut in cuts:
        if raw_name is not None and mcp_name(rest[:cut], raw_name) == name:
            return rest[:cut], raw_name
    return (rest[: cuts[0]], rest[cuts[0] + 2 :]) if cuts else None
