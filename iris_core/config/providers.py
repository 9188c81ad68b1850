"""`iris.providers` and `iris.mcpServers`."""

from typing import Literal

from iris_core.config.section import Section


class DeclaredCapability(Section):
    id: str
    kind: Literal["tool"] = "tool"
    description: str = ""
    keywords: tuple[str, ...] = ()
    ptc_compatible: bool = False


class Provider(Section):
    id: str
    module: str
    enabled: bool = True
    capabilities: tuple[DeclaredCapability, ...] = ()


class McpServer(Section):
    enabled: bool = True
    description: str = ""
    command: str | None = None
    args: tuple[str, ...] = ()
    env: dict[str, str] = {}


Providers = tuple[Provider, ...]
McpServers = dict[str, McpServer]
