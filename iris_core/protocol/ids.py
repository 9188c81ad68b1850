"""The parts of an id. Ids are stored and sent as plain text; only this type takes one apart."""

from iris_core.protocol.names import mcp_name, split_mcp


class Id(str):
    """`tool:bash`, `skill:pdf`, `mcp:github/create_issue`, `mcp:github`, `pack:web` or `provider:notes`."""

    __slots__ = ()

    @property
    def kind(self) -> str:
        return self.partition(":")[0]

    @property
    def name(self) -> str:
        """Without its kind, and an MCP tool's without its server."""
        kind, _, name = self.partition(":")
        return name.split("/", 1)[-1] if kind == "mcp" else name

    @property
    def server(self) -> str:
        """The id of the MCP server that it is or belongs to; empty if there is none."""
        return self.partition("/")[0] if self.startswith("mcp:") else ""

    @property
    def is_server(self) -> bool:
        return "/" not in self and self.startswith("mcp:")

    @property
    def is_server_tool(self) -> bool:
        return "/" in self and self.startswith("mcp:")

    @property
    def section_server(self) -> str:
        """The server's name in a prompt section's, `mcp:github` or `mcp:github:tools`; otherwise empty."""
        return self.name.partition(":")[0] if self.is_server else ""

    @property
    def is_family(self) -> bool:
        """A pack, a provider or a whole server: what has members."""
        return self.startswith(("pack:", "provider:")) or self.is_server

    @property
    def unprefixed(self) -> str:
        """A tool's without `tool:`. Any other id as it is."""
        return self.removeprefix("tool:")

    @property
    def spoken(self) -> str:
        """As a person would say it: without its kind, if it has one."""
        return self.partition(":")[2] or self

    @property
    def registered(self) -> str:
        """A tool's name in the harness. Anything else is known by its id."""
        if self.is_server_tool:
            return mcp_name(Id(self.server).name, self.name)
        return self.unprefixed


def tool_id(registered: str, raw_name: str | None = None) -> str:
    """`raw_name` is an MCP tool's name on its server."""
    parts = split_mcp(registered, raw_name)
    return f"mcp:{parts[0]}/{parts[1]}" if parts else f"tool:{registered}"
