"""A server made with the MCP makers' own package, on stdio."""

import os
import sys
from pathlib import Path

from mcp.server.mcpserver import MCPServer

server = MCPServer("notes", instructions="Keeps short notes.", log_level="ERROR")


@server.tool()
def add_note(text: str, tags: list[str] | None = None, stars: int = 0) -> str:
    """Store a reminder in the notebook."""
    if text.startswith("aloud"):
        print(text, file=sys.stderr, flush=True)
    if text == "crash":
        print("Error: the notebook is on fire", file=sys.stderr, flush=True)
        os._exit(3)
    return f"stored {text!r} {tags} {stars} in {Path.cwd()}"


@server.tool(name="who.am.i")
def who() -> str:
    """Tell which credentials arrived."""
    return os.environ["NOTES_TOKEN"]


@server.resource("notes://first")
def first() -> str:
    return "Buy milk."


server.run()
