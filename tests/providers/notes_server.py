"""A server made with the MCP makers' own package: on stdio, or with `http` on a loopback port."""

import os
import socket
import sys

import uvicorn
from mcp.server.mcpserver import Context, MCPServer

server = MCPServer("notes", instructions="Keeps short notes.", log_level="ERROR")


@server.tool()
def add_note(text: str) -> str:
    """Store a reminder in the notebook."""
    return f"stored {text} in {os.getpid()}"


@server.tool(name="who.am.i")
def who(context: Context) -> str:
    """Tell which credentials arrived."""
    request = context.request_context.request
    return request.headers["authorization"] if request else os.environ["NOTES_TOKEN"]


if sys.argv[1:] == ["http"]:
    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    uvicorn.Server(uvicorn.Config(server.streamable_http_app(), log_level="error")).run([listener])
else:
    server.run()
