"""Claude Desktop and Claude Code."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from pathlib import Path

from iris_core.base.model import mapping
from iris_core.providers.clients.client import (
    WORKSPACE,
    Client,
    Listed,
    application_settings,
    folder_from,
    listed,
    milliseconds,
    rewrite,
    set_limits,
    variable,
)
from iris_core.providers.clients.documents import Document, names, side_document

PROJECT_VARIABLE = "CLAUDE_PROJECT_DIR"
"""Claude Code gives it to every server that it starts."""


class ClaudeDesktop(Client):
    id, title = "claude-desktop", "Claude Desktop"
    file_name = "claude_desktop_config.json"

    def user_files(self) -> Iterable[Path]:
        # The Store's build reads a copy of its own, if it has one, and the usual file is then out of date.
        packages = folder_from("LOCALAPPDATA", Path.home() / "AppData" / "Local") / "Packages"
        packaged = sorted(packages.glob(f"*Claude_*/LocalCache/Roaming/Claude/{self.file_name}"))
        return packaged or [application_settings() / "Claude" / self.file_name]

    def read(self, document: Document, project: Path | None) -> Iterator[Listed]:
        for name, entry in mapping(document.get("mcpServers")).items():
            server = listed(name, entry, project)
            rewrite(server, "(?!)", str)  # It expands no variable.
            yield server


class ClaudeCode(Client):
    id, title = "claude-code", "Claude Code"
    file_name = ".claude.json"
    project_files = (".mcp.json",)

    def user_files(self) -> Iterable[Path]:
        return [folder_from("CLAUDE_CONFIG_DIR", Path.home()) / self.file_name]

    def projects(self) -> Iterable[Path]:
        return self._records

    def recognises(self, document: Document) -> bool:
        return isinstance(document.get("projects"), dict) and "mcp_servers" not in document

    def read(self, document: Document, project: Path | None) -> Iterator[Listed]:
        if project:
            yield from self._shared(document, project)
            return
        records = _records(document)
        for server in self._servers(document, None):
            server.off_in = [root for root, record in records.items() if server.name in _toggled_off(record)]
            yield server
        for root, record in records.items():
            for server in self._servers(record, root):
                if server.name in _toggled_off(record):
                    server.switch_off()
                yield server

    def _shared(self, document: Document, project: Path) -> Iterator[Listed]:
        """A project's .mcp.json, whose servers the user accepts or rejects one by one."""
        record = self._records.get(project, {})
        user, committed, local = self._settings(project)
        rejected = _listing("disabledMcpjsonServers", record, user, committed, local) + _toggled_off(record)
        # The repository's own settings cannot vouch for it, until the user has trusted the folder.
        own = (record, user, committed, local) if record.get("hasTrustDialogAccepted") else (record, user)
        accepts_all = any(settings.get("enableAllProjectMcpServers") is True for settings in own)
        # VS Code reads this file too, and plugins write it without the outer key.
        servers = document.get("mcpServers") or document.get("servers") or document
        for server in self._servers({"mcpServers": servers}, project):
            server.is_vetted = accepts_all or server.name in _listing("enabledMcpjsonServers", *own)
            if server.name in rejected:
                server.switch_off()
            yield server

    def _servers(self, block: Document, project: Path | None) -> Iterator[Listed]:
        for name, entry in mapping(block.get("mcpServers")).items():
            if not isinstance(entry, dict) or (name == "mcpServers" and not entry):
                continue
            server = listed(name, entry, project, ["timeout"])
            rewrite(server, r"\$\{([^}]*)\}", partial(variable, server=server))
            set_limits(server, call=milliseconds(entry.get("timeout")))
            if "command" in server.values and isinstance(env := server.values.get("env", {}), dict):
                server.values["env"] = {PROJECT_VARIABLE: WORKSPACE, **env}
            rules = _listing("deny", *(mapping(each.get("permissions")) for each in self._settings(project)))
            prefix = f"mcp__{re.sub('[^A-Za-z0-9_-]', '_', name)}"
            if prefix in rules or f"{prefix}__*" in rules:
                server.switch_off()
            tools = (rule.removeprefix(f"{prefix}__") for rule in rules if rule.startswith(f"{prefix}__"))
            server.denied_tools = [tool for tool in tools if tool != "*"]
            yield server

    def _settings(self, project: Path | None) -> list[Document]:
        """The user's and, with a project, its committed and its local ones."""
        files = [folder_from("CLAUDE_CONFIG_DIR", Path.home() / ".claude") / "settings.json"]
        files += [project / ".claude" / f"settings{kind}.json" for kind in ("", ".local")] if project else []
        return list(map(side_document, files))

    @cached_property
    def _records(self) -> dict[Path, Document]:
        return next((_records(side_document(path)) for path in self.user_files() if path.is_file()), {})


def _records(document: Document) -> dict[Path, Document]:
    """What the user's file has for each project."""
    return {Path(root): mapping(record) for root, record in mapping(document.get("projects")).items()}


def _toggled_off(record: Document) -> list[str]:
    return names(record.get("disabledMcpServers"))


def _listing(key: str, *documents: Document) -> list[str]:
    return [name for document in documents for name in names(document.get(key))]
