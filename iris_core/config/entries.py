"""The providers and servers of a block of settings, by source key."""

from collections.abc import Mapping

from iris_core.config.providers import McpServer, Provider
from iris_core.config.settings import ProjectSettings
from iris_core.protocol.ids import Id


def entries(settings: ProjectSettings) -> dict[str, Provider | McpServer]:
    providers = {f"provider:{provider.id}": provider for provider in settings.providers}
    return {**providers, **{f"mcp:{name}": server for name, server in settings.mcp_servers.items()}}


def with_entries[Block: ProjectSettings](settings: Block, new: Mapping[str, Provider | McpServer]) -> Block:
    providers = tuple(entry for entry in new.values() if isinstance(entry, Provider))
    servers = {Id(key).name: entry for key, entry in new.items() if isinstance(entry, McpServer)}
    return settings.model_copy(update={"providers": providers, "mcp_servers": servers})
