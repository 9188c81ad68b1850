"""Which clients there are, and whose a file is."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from iris_core.base.errors import InputError
from iris_core.providers.clients.claude import ClaudeCode, ClaudeDesktop
from iris_core.providers.clients.client import Client, Listed, settle
from iris_core.providers.clients.documents import Document, read_document
from iris_core.providers.clients.editors import Cursor, VsCode
from iris_core.providers.clients.terminals import Codex, Gemini, Opencode

CLIENTS: tuple[type[Client], ...] = (ClaudeDesktop, ClaudeCode, Cursor, VsCode, Codex, Gemini, Opencode)


@dataclass(frozen=True)
class ClientFile:
    client: Client
    path: Path | None
    """`None` for pasted text."""
    project: Path | None = None
    folder: Path | None = None
    """What anchors the relative paths of a file that is not where a client keeps it."""

    def servers(self, document: Document | None = None) -> list[Listed]:
        if document is None:
            document = read_document(self.path) if self.path else {}
        servers = list(self.client.read(document, self.project))
        for server in servers:
            settle(server, self.folder)
        return servers


def installed(folders: Iterable[Path] = ()) -> Iterator[ClientFile]:
    """The clients' own files, then those in `folders` and in every project that any client knows of."""
    clients = [kind() for kind in CLIENTS]
    roots, seen = list(folders), set()
    for client in clients:
        # Reading the same file for its servers says what is wrong with it.
        with suppress(InputError):
            roots += client.projects()
    files = [ClientFile(client, path) for client in clients for path in client.user_files()]
    for root in dict.fromkeys(root for root in roots if root.is_absolute()):
        files += [ClientFile(c, root / name, root) for c in clients for name in c.project_files]
    for file in files:
        if file.path and file.path.is_file() and (real := os.path.realpath(file.path)) not in seen:
            seen.add(real)
            yield file


def identify(document: Document, path: Path | None, folder: Path) -> ClientFile:
    """By where the file is, or else by what it holds."""
    clients = [kind() for kind in CLIENTS]
    if path:
        for client in clients:
            is_own = os.path.realpath(path) in map(os.path.realpath, client.user_files())
            if is_own or path.name == client.file_name:
                return ClientFile(client, path)
        named = [(Path(name).parts, client) for client in clients for name in client.project_files]
        for parts, client in sorted(named, key=lambda pair: -len(pair[0])):
            if path.parts[-len(parts) :] == parts:
                return ClientFile(client, path, path.parents[len(parts) - 1])
    client = next((client for client in clients if client.recognises(document)), Client())
    return ClientFile(client, path, folder=folder)
