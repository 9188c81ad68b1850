"""What the readers of all clients share."""

import json
import os
import re
import shlex
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from iris_core.base import keychain
from iris_core.base.errors import InputError
from iris_core.base.files import read_file
from iris_core.base.model import mapping
from iris_core.base.text import tr
from iris_core.config.references import REFERENCE
from iris_core.providers.clients.documents import Document, names

LAUNCH = ("command", "args", "cwd", "env", "url", "headers")
WORKSPACE, HOME = "${workspaceFolder}", "${userHome}"
PLACES = {
    "workspaceFolder": WORKSPACE,
    "workspaceRoot": WORKSPACE,
    "workspaceFolderBasename": "${workspaceFolderBasename}",
    "userHome": HOME,
    "pathSeparator": "${pathSeparator}",
    "/": "${pathSeparator}",
}
_UNDERSTOOD = {*LAUNCH, "description", "type", "transport", "enabled", "disabled", "serverUrl"}
_ELSEWHERE = ("ssh", "wsl", "docker", "podman", "kubectl")
"""To these programs, `~` is the home on another system."""
_MAX_SIDE_BYTES = 1 << 20


@dataclass
class Listed:
    """One server of a client. Its texts have Iris's references, and its paths are anchored by `settle`."""

    name: str
    values: Document
    """With the keys of `mcpServers`."""
    project: Path | None
    """The one that it belongs to, or `None` for all."""
    ignored: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problem: str = ""
    """Why it cannot be imported."""
    is_vetted: bool = True
    """False for a project's file that the user is not known to have accepted: it came with the repository."""
    only_tools: list[str] | None = None
    denied_tools: list[str] = field(default_factory=list)
    off_in: list[Path] = field(default_factory=list)
    """The projects in which a server for all is switched off."""

    def switch_off(self) -> None:
        self.values["enabled"] = False


class Client:
    """A file of no known client: it has the usual `mcpServers`, and references as Iris writes them."""

    id = "file"
    title = ""
    file_name = ""
    """Of its user's file, if no other program uses that name."""
    project_files: tuple[str, ...] = ()

    def user_files(self) -> Iterable[Path]:
        return ()

    def projects(self) -> Iterable[Path]:
        """The folders that the client has been used in."""
        return ()

    def recognises(self, document: Document) -> bool:
        """For a file that is not where the client keeps it, and for pasted text."""
        return False

    def read(self, document: Document, project: Path | None) -> Iterator[Listed]:
        servers = document.get("mcpServers") or document.get("servers")
        if not document.keys() & {"mcpServers", "servers"}:
            servers = {n: e for n, e in document.items() if mapping(e).keys() & {"command", "url"}}
        for name, entry in mapping(servers).items():
            server = listed(name, entry, project)
            rewrite(server, r"\$\$?\{([^}]*)\}", partial(_as_written, server=server))
            split_command(server)
            yield server


def _as_written(match: re.Match[str], server: Listed) -> str:
    if match[1].startswith("input:"):
        return asked_for(match[1].removeprefix("input:"), server)
    return match[0] if match[0].startswith("$$") else variable(match, server)


def listed(name: str, entry: object, project: Path | None, understood: Collection[str] = ()) -> Listed:
    """From the keys that most clients share. The caller deals with those in `understood`."""
    entry = mapping(entry)
    values = {key: entry[key] for key in (*LAUNCH, "description") if entry.get(key) not in (None, "", [], {})}
    server = Listed(name, values, project)
    server.ignored = sorted(key for key in entry.keys() - _UNDERSTOOD - set(understood) if entry[key])
    if entry.get("serverUrl"):
        values.setdefault("url", entry["serverUrl"])
    if isinstance(values.get("args"), list):
        values["args"] = list(map(_text, values["args"]))
    for key in ("env", "headers"):
        if isinstance(values.get(key), dict):
            values[key] = {name: _text(value) for name, value in values[key].items() if value is not None}
    if str(entry.get("disabled")).lower() == "true" or str(entry.get("enabled")).lower() == "false":
        server.switch_off()
    kind = entry.get("type") or entry.get("transport")
    if kind in ("ws", "websocket", "sdk"):
        server.problem = tr("The harness cannot use a server of type {kind}.").format(kind=kind)
    elif "url" in values and (kind == "sse" or (kind is None and looks_like_sse(values["url"]))):
        values["type"] = "sse"
    return server


def looks_like_sse(url: object) -> bool:
    """For a client that tries both transports."""
    return bool(re.search(r"/sse/?(\?|$)", str(url)))


def _text(value: object) -> object:
    return json.dumps(value) if isinstance(value, bool | int) else value


def literal(text: str) -> str:
    """The text, with nothing in it that Iris would take for a reference."""
    return REFERENCE.sub(lambda match: f"${match[0]}", text)


def optional(name: str) -> str:
    """A variable that is empty where it is not set."""
    return f"${{{name}:-}}"


def variable(match: re.Match[str], server: Listed) -> str:
    """For `${NAME}` or `${NAME:-default}`, in a client that leaves an unset variable as it is written."""
    name = match[1].partition(":-")[0]
    if name == "CLAUDE_PROJECT_DIR" or name in PLACES:
        return PLACES.get(name, WORKSPACE)
    # A server such as mcp-remote expands its own variables in its arguments.
    own = mapping(server.values.get("env")).get(match[1])
    is_own = own is not None and match[1] not in str(own) and match.string in names(server.values.get("args"))
    return literal(match[0]) if is_own else match[0]


def asked_for(name: str, server: Listed) -> str:
    """For a value that the client prompts for and keeps to itself."""
    plain = re.sub(r"[^A-Za-z0-9_]+", "_", name)
    if keychain.available():
        reference, note = keychain.reference(plain), tr("It needs a value: iris secrets set {name}")
    else:
        plain = plain.upper()
        reference, note = f"${{{plain}}}", tr("It needs the variable {name} in the harness's environment.")
    server.notes.append(note.format(name=plain))
    return reference


def rewrite(server: Listed, pattern: str, translate: Callable[[re.Match[str]], str]) -> None:
    """Translates each match in the launch's texts. What lies between the matches is literal."""

    def rewritten(text: str) -> str:
        pieces, done = [], 0
        for match in re.finditer(pattern, text):
            pieces += [literal(text[done : match.start()]), translate(match)]
            done = match.end()
        return "".join([*pieces, literal(text[done:])])

    _change_texts(server, rewritten)


def _change_texts(server: Listed, change: Callable[[str], str]) -> None:
    def changed(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: changed(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(changed, value))
        return change(value) if isinstance(value, str) else value

    server.values |= {key: changed(server.values[key]) for key in LAUNCH if key in server.values}


def split_command(server: Listed) -> None:
    """Cursor takes a whole command line as `command`."""
    line = server.values.get("command")
    if isinstance(line, str) and not server.values.get("args") and re.match(r"[\w.-]+ +\S", line):
        with suppress(ValueError):
            # Doubled, the backslashes of a Windows path survive.
            server.values["command"], *server.values["args"] = shlex.split(line.replace("\\", "\\\\"))


def read_beside(server: Listed, name: str, folder: Path | None) -> str:
    """The text of a file that the entry names. Iris has no way to refer to one, so it is copied."""
    text = name.replace(HOME, "~").replace("${pathSeparator}", os.sep)
    path = Path(os.path.expanduser(text.replace(WORKSPACE, str(folder)) if folder else text))  # noqa: PTH111
    try:
        if not (folder or path.is_absolute()):
            raise InputError(tr("Iris cannot tell where {path} is.").format(path=name))
        path = (folder or Path()) / path
        if not path.is_file():
            raise InputError(tr("It needs the file {path}, which is not there.").format(path=path))
        content = read_file(path, _MAX_SIDE_BYTES).decode("utf-8-sig", errors="replace")
    except InputError as error:
        server.problem = error.message
        return ""
    server.notes.append(tr("It takes a copy of what {path} holds now.").format(path=path))
    return content


def settle(server: Listed, folder: Path | None) -> None:
    """Makes each path mean in config.yaml what it meant to the client, which starts a server in the project.

    `folder` is that of a file which belongs to no client and no project.
    """
    values, root = server.values, server.project
    if root:
        places = {WORKSPACE: literal(str(root)), PLACES["workspaceFolderBasename"]: literal(root.name)}
        _change_texts(server, lambda text: REFERENCE.sub(lambda m: places.get(m[0], m[0]), text))
    command, cwd, arguments = values.get("command"), values.get("cwd"), values.get("args", [])
    if not (isinstance(command, str) and isinstance(cwd, str | None) and isinstance(arguments, list)):
        return
    if Path(command).stem.lower() not in _ELSEWHERE:
        arguments = [_homed(argument) if isinstance(argument, str) else argument for argument in arguments]
    base = literal(str(root or folder)) if root or folder else WORKSPACE
    if cwd or root:
        values["cwd"] = _under(base, _homed(cwd or "."))
    elif folder:
        arguments = [_beside(folder, argument) for argument in arguments]
    if re.search(r"[/\\]", command):
        values["command"] = _under(values.get("cwd", base), _homed(command))
    values["args"] = arguments


def _homed(text: str) -> str:
    return HOME + text[1:] if re.match(r"~([/\\]|$)", text) else text


def _under(base: str, path: str) -> str:
    if re.match(r"\$\{|[/\\]|[A-Za-z]:", path):
        return path
    return base if path.strip("./\\") == "" and ".." not in path else str(Path(base) / path)


def _beside(folder: Path, argument: object) -> object:
    """An argument that names a file beside the imported one means that file."""
    is_path = isinstance(argument, str) and re.match(r"(?![/\\@-]).*[/\\.]", argument) and argument != "."
    is_there = is_path and (folder / str(argument)).exists()
    return literal(str(folder / str(argument))) if is_there else argument


def milliseconds(value: object, unit: int = 1) -> int | None:
    """A time limit, within what Iris takes."""
    with suppress(TypeError, ValueError, OverflowError):
        return min(max(round(float(value) * unit), 1), 86_400_000)  # type: ignore[arg-type]
    return None


def set_limits(server: Listed, *, call: int | None = None, start: int | None = None) -> None:
    server.values |= {key: limit for key, limit in (("timeoutMs", call), ("startTimeoutMs", start)) if limit}


def folder_from(name: str, default: Path) -> Path:
    return Path(os.environ.get(name) or default)


def application_settings() -> Path:
    """Where desktop programs keep theirs."""
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support"
    if sys.platform == "win32":
        return folder_from("APPDATA", Path.home() / "AppData" / "Roaming")
    return folder_from("XDG_CONFIG_HOME", Path.home() / ".config")
