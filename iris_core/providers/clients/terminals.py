"""Codex, Gemini CLI and opencode."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import cached_property, partial
from pathlib import Path

from iris_core.base.model import mapping, sequence
from iris_core.providers.clients.client import (
    Client,
    Listed,
    folder_from,
    listed,
    literal,
    looks_like_sse,
    milliseconds,
    optional,
    read_beside,
    rewrite,
    set_limits,
    variable,
)
from iris_core.providers.clients.documents import Document, names, side_document

_CODEX_KEYS = (
    *("env_vars", "http_headers", "env_http_headers", "bearer_token_env_var", "enabled_tools"),
    *("disabled_tools", "tool_timeout_sec", "startup_timeout_sec", "startup_timeout_ms"),
)


class _Layered(Client):
    """A project's entry may hold only what it changes in the user's entry of that name."""

    def _entries(self, document: Document) -> Document:
        raise NotImplementedError

    def _server(self, name: str, entry: Document, document: Document, project: Path | None) -> Listed:
        raise NotImplementedError

    def read(self, document: Document, project: Path | None) -> Iterator[Listed]:
        for name, given in self._entries(document).items():
            entry = mapping(given)
            if project and not entry.keys() & {"command", "url"}:
                below = mapping(self._entries(self._user).get(name))
                nested = {k: mapping(below.get(k)) | v for k, v in entry.items() if isinstance(v, dict)}
                entry = below | entry | nested
            yield self._server(name, entry, document, project)

    @cached_property
    def _user(self) -> Document:
        return next((side_document(path) for path in self.user_files() if path.is_file()), {})


class Codex(_Layered):
    id, title = "codex", "Codex"
    project_files = (".codex/config.toml",)

    def user_files(self) -> Iterable[Path]:
        return [folder_from("CODEX_HOME", Path.home() / ".codex") / "config.toml"]

    def projects(self) -> Iterable[Path]:
        return map(Path, mapping(self._user.get("projects")))

    def recognises(self, document: Document) -> bool:
        return "mcp_servers" in document

    def _entries(self, document: Document) -> Document:
        return mapping(document.get("mcp_servers"))

    def _server(self, name: str, entry: Document, document: Document, project: Path | None) -> Listed:
        server = listed(
            name, {**entry, "type": "any", "headers": entry.get("http_headers")}, project, _CODEX_KEYS
        )
        rewrite(server, "(?!)", str)  # It expands nothing: variables are named by keys of their own.
        passed = sequence(entry.get("env_vars"))
        variables = names([mapping(each).get("name", each) for each in passed])
        headers = {header: optional(each) for header, each in mapping(entry.get("env_http_headers")).items()}
        if token := entry.get("bearer_token_env_var"):
            headers["Authorization"] = f"Bearer ${{{token}}}"
        server.values["env"] = {each: optional(each) for each in variables} | mapping(
            server.values.get("env")
        )
        server.values["headers"] = mapping(server.values.get("headers")) | headers
        start = milliseconds(entry.get("startup_timeout_sec"), 1000) or milliseconds(
            entry.get("startup_timeout_ms")
        )
        set_limits(server, call=milliseconds(entry.get("tool_timeout_sec"), 1000), start=start)
        _limit_tools(server, entry.get("enabled_tools"), entry.get("disabled_tools"))
        trust = {
            Path(root): mapping(p).get("trust_level")
            for root, p in mapping(self._user.get("projects")).items()
        }
        server.is_vetted = not project or trust.get(project) == "trusted"
        return server


class Gemini(Client):
    id, title = "gemini", "Gemini CLI"
    project_files = (".gemini/settings.json",)

    @property
    def _folder(self) -> Path:
        return folder_from("GEMINI_CLI_HOME", Path.home()) / ".gemini"

    def user_files(self) -> Iterable[Path]:
        return [self._folder / "settings.json"]

    def projects(self) -> Iterable[Path]:
        used = mapping(side_document(self._folder / "projects.json").get("projects"))
        return map(Path, [*used, *side_document(self._folder / "trustedFolders.json")])

    def recognises(self, document: Document) -> bool:
        keys = {key for entry in mapping(document.get("mcpServers")).values() for key in mapping(entry)}
        lists = mapping(document.get("mcp")).keys() & {"allowed", "excluded"}
        return bool(lists or keys & {"httpUrl", "includeTools", "excludeTools", "trust"})

    def read(self, document: Document, project: Path | None) -> Iterator[Listed]:
        if not mapping(document.get("mcpServers")):
            return
        switches = side_document(self._folder / "mcp-server-enablement.json")
        trust = {Path(p): level for p, level in side_document(self._folder / "trustedFolders.json").items()}
        user = side_document(self._folder / "settings.json") if project else {}
        lists = [mapping(settings.get("mcp")) for settings in (document, user)]
        for name, given in document["mcpServers"].items():
            entry = mapping(given)
            entry = entry | ({"url": entry["httpUrl"], "type": "http"} if entry.get("httpUrl") else {})
            server = listed(name, entry, project, ["httpUrl", "timeout", "includeTools", "excludeTools"])
            percent = r"|%(\w+)%" if sys.platform == "win32" else ""
            rewrite(
                server, r"\$\{([^}]*)\}|\$([A-Za-z_]\w*)" + percent, partial(_gemini_variable, server=server)
            )
            set_limits(server, call=milliseconds(entry.get("timeout")))
            _limit_tools(server, entry.get("includeTools"), entry.get("excludeTools"))
            plain = name.strip().lower()
            excluded = any(plain in map(str.lower, names(each.get("excluded"))) for each in lists)
            allowed = all(plain in map(str.lower, names(each.get("allowed")) or [plain]) for each in lists)
            if excluded or not allowed or mapping(switches.get(plain)).get("enabled") is False:
                server.switch_off()
            server.is_vetted = not project or trust.get(project) in ("TRUST_FOLDER", "TRUST_PARENT")
            yield server


def _gemini_variable(match: re.Match[str], server: Listed) -> str:
    if match[1] is not None:
        return variable(match, server)
    # Gemini CLI leaves an unset variable as it is written, which keeps a password such as `pa$word` whole.
    name, before = match[match.lastindex or 0], match.string[: match.start()][-1:]
    is_variable = name in os.environ or match[0] == match.string or (name.isupper() and before in " =:/")
    return f"${{{name}}}" if is_variable else match[0]


class Opencode(_Layered):
    id, title = "opencode", "opencode"
    project_files = ("opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc")

    @property
    def _folder(self) -> Path:
        return folder_from("XDG_CONFIG_HOME", Path.home() / ".config") / "opencode"

    def user_files(self) -> Iterable[Path]:
        return [self._folder / name for name in ("opencode.jsonc", "opencode.json", "config.json")]

    def recognises(self, document: Document) -> bool:
        return any(mapping(entry).keys() & {"command", "url"} for entry in self._entries(document).values())

    def _entries(self, document: Document) -> Document:
        """Version 2 has them under `mcp.servers`, and version 1 under `mcp`."""
        block = mapping(document.get("mcp"))
        nested = "servers" in block and "type" not in mapping(block["servers"])
        return mapping(block["servers"]) if nested else block

    def _server(self, name: str, entry: Document, document: Document, project: Path | None) -> Listed:
        line = entry.get("command")
        launch = {"command": line[0], "args": line[1:]} if isinstance(line, list) and line else {}
        entry = {**entry, **launch, "env": entry.get("environment")}
        server = listed(name, entry, project, ["environment", "timeout"])
        folder = project or self._folder

        def translated(match: re.Match[str]) -> str:
            return optional(match[1]) if match[1] else literal(read_beside(server, match[2], folder).strip())

        rewrite(server, r"\{env:(\w+)\}|\{file:([^}]+)\}", translated)
        if looks_like_sse(server.values.get("url")):
            server.values["type"] = "sse"
        limit = entry.get("timeout")
        start, call = (
            (limit.get("startup"), limit.get("execution")) if isinstance(limit, dict) else (limit, None)
        )
        set_limits(server, start=milliseconds(start), call=milliseconds(call))
        for settings in (self._user if project else {}, document):
            rules = mapping(settings.get("tools")) | mapping(settings.get("permission"))
            for pattern in (pattern for pattern, rule in rules.items() if rule in (False, "deny")):
                # Its tools are named `server_tool`.
                if pattern == name or (pattern != "*" and fnmatchcase(f"{name}_\0", pattern)):
                    server.switch_off()
                elif pattern.startswith(f"{name}_"):
                    server.denied_tools.append(pattern.removeprefix(f"{name}_"))
        server.is_vetted = not project
        return server


def _limit_tools(server: Listed, only: object, denied: object) -> None:
    server.only_tools = names(only) if isinstance(only, list) else None
    # `gemini mcp add --exclude-tools a,b` writes the two as one.
    server.denied_tools = [tool.strip() for tools in names(denied) for tool in tools.split(",")]
