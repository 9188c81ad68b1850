"""VS Code and Cursor. Both keep their switches in a database of their own, which is only read."""

import io
import json
import os
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from functools import cached_property, partial
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from iris_core.base.errors import InputError
from iris_core.base.model import json_object, mapping, sequence
from iris_core.base.text import tr
from iris_core.providers.clients.client import (
    PLACES,
    Client,
    Listed,
    application_settings,
    asked_for,
    listed,
    literal,
    looks_like_sse,
    optional,
    read_beside,
    rewrite,
    split_command,
    variable,
)
from iris_core.providers.clients.documents import Document, names

_VARIABLE = r"\$\{([^}]*)\}"


class _Editor(Client):
    editions: tuple[str, ...]
    """The names of its folders among the desktop programs' settings."""

    def projects(self) -> Iterable[Path]:
        return self._workspaces

    def _switches(self, database: Path, project: Path | None) -> Iterator[tuple[str, bool]]:
        """(name, whether it is on) for the servers of `project`, or for all, that the user switched."""
        raise NotImplementedError

    def _servers(self, servers: object, inputs: object, project: Path | None) -> Iterator[Listed]:
        if not mapping(servers):
            return
        everywhere = [folder / "globalStorage" / "state.vscdb" for folder in self._folders]
        own = self._workspaces.get(project, []) if project else []
        is_on = dict(pair for database in (*everywhere, *own) for pair in self._switches(database, project))
        off_in = [
            (name, root)
            for root, databases in ({} if project else self._workspaces).items()
            for database in databases
            for name, on in self._switches(database, None)
            if not on
        ]
        prompts = {str(p.get("id")): p for p in map(mapping, sequence(inputs))}
        for name, entry in mapping(servers).items():
            server = listed(name, entry, project, ["envFile", "gallery", "version"])
            rewrite(server, _VARIABLE, partial(_translated, server=server, prompts=prompts))
            if isinstance(file := mapping(entry).get("envFile"), str) and file:
                _add_variables(server, re.sub(_VARIABLE, lambda m: PLACES.get(m[1], m[0]), file))
            if looks_like_sse(server.values.get("url")):
                server.values["type"] = "sse"
            if not is_on.get(name, True):
                server.switch_off()
            server.off_in = list(dict.fromkeys(root for other, root in off_in if other == name))
            server.is_vetted = not project
            yield server

    @property
    def _folders(self) -> list[Path]:
        return [application_settings() / edition / "User" for edition in self.editions]

    @cached_property
    def _workspaces(self) -> dict[Path, list[Path]]:
        """The databases of each local folder that it has opened."""
        found: dict[Path, list[Path]] = {}
        for path in (p for folder in self._folders for p in folder.glob("workspaceStorage/*/workspace.json")):
            with suppress(OSError, ValueError):
                address = urlsplit(str(json_object(path.read_bytes()).get("folder")))
                if address.scheme == "file" and not address.netloc:
                    found.setdefault(Path(url2pathname(address.path)), []).append(
                        path.with_name("state.vscdb")
                    )
        return found


class VsCode(_Editor):
    id, title = "vscode", "VS Code"
    editions = ("Code", "Code - Insiders", "VSCodium")
    project_files = (".vscode/mcp.json",)

    def user_files(self) -> Iterable[Path]:
        for folder in self._folders:
            yield from (folder / "mcp.json", folder / "settings.json")
            yield from sorted(folder.glob("profiles/*/mcp.json"))

    def recognises(self, document: Document) -> bool:
        servers = mapping(mapping(document.get("mcp")).get("servers")).values()
        is_opencode = any(mapping(entry).get("type") in ("local", "remote") for entry in servers)
        return ("servers" in document and "mcpServers" not in document) or (bool(servers) and not is_opencode)

    def read(self, document: Document, project: Path | None) -> Iterator[Listed]:
        # Before mcp.json, the same block stood in settings.json.
        block = mapping(document.get("mcp")) or document
        for server in self._servers(block.get("servers"), block.get("inputs"), project):
            env = mapping(server.values.get("env"))
            for name in (name for name in env if name.upper() == "PATH"):
                env[name] = f"{optional(name)}{os.pathsep}{env[name]}"
            yield server

    def _switches(self, database: Path, project: Path | None) -> Iterator[tuple[str, bool]]:
        prefix = r"mcp\.config\.ws\d+\." if project else r"mcp\.config\.usrlocal\."
        for pair in _stored(database, "mcp.enablement"):
            if isinstance(pair, list) and len(pair) == 2 and (match := re.match(prefix, str(pair[0]))):
                yield match.string[match.end() :], pair[1] is not False


class Cursor(_Editor):
    id, title = "cursor", "Cursor"
    editions = ("Cursor",)
    project_files = (".cursor/mcp.json",)

    def user_files(self) -> Iterable[Path]:
        return [Path.home() / ".cursor" / "mcp.json"]

    def read(self, document: Document, project: Path | None) -> Iterator[Listed]:
        for server in self._servers(document.get("mcpServers"), None, project):
            split_command(server)
            yield server

    def _switches(self, database: Path, project: Path | None) -> Iterator[tuple[str, bool]]:
        prefix = rf"project-\d+-{re.escape(project.name)}-" if project else "user-"
        for name in names(_stored(database, "cursor/disabledMcpServers", "cursor/disabledGlobalMcpServers")):
            if match := re.match(prefix, name):
                yield name[match.end() :], False


def _translated(match: re.Match[str], server: Listed, prompts: Document) -> str:
    kind, _, name = match[1].partition(":")
    if kind == "env" and re.fullmatch(r"\w+", name, re.ASCII):
        return optional(name)
    if kind == "input":
        prompt = mapping(prompts.get(name))
        has_default = prompt.get("default") and not prompt.get("password")
        return literal(str(prompt["default"])) if has_default else asked_for(name, server)
    if kind in ("config", "command", "file", "fileDirname", "relativeFile") or (kind in PLACES and name):
        server.problem = tr("Only the editor knows what {variable} is.").format(variable=match[0])
    return PLACES["workspaceFolder"] if kind == "cwd" else variable(match, server)


def _add_variables(server: Listed, file: str) -> None:
    from dotenv import dotenv_values

    found = dotenv_values(stream=io.StringIO(read_beside(server, file, server.project)), interpolate=False)
    variables = {name: literal(value) for name, value in found.items() if value is not None}
    server.values["env"] = variables | mapping(server.values.get("env"))


def _stored(database: Path, *keys: str) -> list[object]:
    """The items of the JSON lists under these keys."""
    if not database.is_file():
        return []
    try:
        with closing(sqlite3.connect(f"{database.absolute().as_uri()}?mode=ro", uri=True)) as connection:
            sql = "SELECT value FROM ItemTable WHERE key IN (SELECT value FROM json_each(?))"
            lists = [json.loads(value) for (value,) in connection.execute(sql, (json.dumps(keys),))]
    except (sqlite3.Error, ValueError, TypeError) as error:
        if "workspaceStorage" in database.parts:
            return []  # One damaged record among hundreds of old folders must not stop the import.
        message = tr("Cannot read {path}: {reason}")
        raise InputError(message.format(path=database, reason=error)) from None
    return [item for items in lists if isinstance(items, list) for item in items]
