"""What is kept about a provider or server outside config.yaml: what was last seen of it, and its log."""

import hashlib
import heapq
import re
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

from pydantic import TypeAdapter, ValidationError, model_validator

from iris_core.base.files import file_stamp, private_folder, write_atomically
from iris_core.base.home import Home
from iris_core.base.model import Model, compact
from iris_core.config.providers import McpServer, Provider
from iris_core.protocol.failures import COLORS, Failure
from iris_core.protocol.ids import Id

OWN = "harness"
"""The fingerprint of a server that the harness starts by itself."""
LOG_BYTES = 128 * 1024
_LINES_AT_ONCE = 500


class ScannedTool(Model):
    name: str
    """The tool's own name: for a server, without the `mcp__` prefix."""
    description: str = ""
    parameters: dict[str, Any] = {}
    size: int = 0
    destructive: bool = False
    """The server marks it so. Only a scan learns this: the harness's client drops the mark."""


class Resource(Model):
    uri: str
    """Or a template for one."""
    name: str = ""
    description: str = ""


class Scan(Model):
    """What was last seen, by a scan or in a session. A failure keeps the tools that were seen before."""

    fingerprint: str
    time: float = 0
    """When it last answered."""
    instructions: str = ""
    tools: tuple[ScannedTool, ...] = ()
    resources: tuple[Resource, ...] = ()
    failure: Failure | None = None
    """The latest, even if it has been overcome."""
    failed_at: float = 0
    output: str = ""
    """What it printed during a scan that failed."""
    workspace: str = ""
    """Where it last ran."""

    @model_validator(mode="before")
    @classmethod
    def _migrated(cls, stored: Any) -> Any:
        """Iris 0.1.0 kept a failure as `error`, and had one `time` for the last attempt."""
        if not isinstance(stored, dict) or not stored.get("error"):
            return stored
        when = stored.get("time", 0)
        return {
            **stored,
            "failure": stored["error"],
            "failedAt": when,
            "time": when if stored.get("tools") else 0,
        }

    @property
    def error(self) -> str | None:
        """Of the last attempt."""
        return self.failure.english if self.failure and self.failed_at >= self.time else None


_TOOLS: TypeAdapter[tuple[ScannedTool, ...]] = TypeAdapter(tuple[ScannedTool, ...])


def fingerprint(entry: Provider | McpServer) -> str:
    """Of what decides the tools. Renewing a token in `env` or a header keeps the scan."""
    return _digest(entry.model_dump_json(include={"module", "python", "command", "args", "cwd", "url"}))


def scan_path(key: str, home: Home) -> Path:
    return home.cache / "scans" / f"{_file_name(key, home)}.json"


def log_path(key: str, home: Home) -> Path:
    return home.data / "providers" / f"{_file_name(key, home)}.log"


def last_scan(key: str, home: Home) -> Scan | None:
    """Under whichever settings it was made."""
    try:
        return _read(scan_path(key, home), Scan.model_validate_json)
    except OSError, ValidationError:
        return None


def read_scan(key: str, entry: Provider | McpServer, home: Home) -> Scan | None:
    scan = last_scan(key, home)
    return scan if scan and scan.fingerprint == fingerprint(entry) else None


def write_scan(key: str, scan: Scan, home: Home) -> None:
    write_atomically(scan_path(key, home), scan.model_dump_json())
    if scan.tools and not _accepted_path(key, home).exists():
        write_accepted(key, scan.tools, home)


def update_scan(key: str, mark: str, home: Home, **seen: object) -> Scan:
    """Keeps what `seen` does not replace, if that has the fingerprint `mark` too."""
    before = last_scan(key, home)
    if not before or before.fingerprint != mark:
        before = Scan(fingerprint=mark, workspace=before.workspace if before else "")
    scan = before.model_copy(update={"failed_at" if "failure" in seen else "time": time.time(), **seen})
    write_scan(key, scan, home)
    return scan


def note_tools(
    key: str, mark: str, found: Iterable[Mapping[str, Any]], instructions: str, home: Home
) -> bool:
    """Takes the tools that a session has of a server, and gives whether they were news."""
    before = last_scan(key, home)
    before = before if before and before.fingerprint == mark else Scan(fingerprint=mark, time=time.time())
    known = {tool.name: tool for tool in before.tools}
    tools = []
    for tool in found:
        old = known.get(tool["name"])
        if old and (old.description, old.parameters) == (tool["description"], tool["parameters"]):
            tools.append(old)
        else:
            tools.append(scanned_tool(key, **tool, destructive=bool(old and old.destructive)))
    # Early releases of the harness pass on no instructions.
    instructions = instructions or before.instructions
    if {tool.name: tool for tool in tools} == known and instructions == before.instructions:
        return False
    write_scan(key, before.model_copy(update={"tools": tuple(tools), "instructions": instructions}), home)
    return True


def scanned_tool(
    key: str, name: str, description: str, parameters: dict[str, Any], destructive: bool
) -> ScannedTool:
    """A server's tool, with the size that it has in a request."""
    sent = {"name": Id(f"{key}/{name}").registered, "description": description, "input_schema": parameters}
    size = len(compact(sent))
    return ScannedTool(
        name=name, description=description, parameters=parameters, size=size, destructive=destructive
    )


def read_accepted(key: str, home: Home) -> tuple[ScannedTool, ...] | None:
    """The definitions that were seen first, or accepted since. A damaged file accepts nothing."""
    try:
        return _read(_accepted_path(key, home), _TOOLS.validate_json)
    except FileNotFoundError:
        return None
    except OSError, ValidationError:
        return ()


def write_accepted(key: str, tools: Sequence[ScannedTool], home: Home) -> None:
    write_atomically(_accepted_path(key, home), _TOOLS.dump_json(tuple(tools)))


def read_log(key: str, home: Home) -> str:
    return "".join(map(_text_of, _log_files(key, home)))


def stamped(text: str) -> str:
    """As lines of a log. Of a flood, only the end is kept."""
    stamp = datetime.now().isoformat(" ", "milliseconds")
    lines = [f"{stamp} {line}\n" for line in COLORS.sub("", text[-LOG_BYTES:]).splitlines() if line.strip()]
    return "".join(lines[-_LINES_AT_ONCE:])


def interleaved(*logs: str) -> str:
    """Their lines in the order of time."""
    lines = (log.splitlines(keepends=True) for log in logs)
    return "".join(heapq.merge(*lines, key=lambda line: line.split(" ", 2)[:2]))


def append_log(key: str, text: str, home: Home) -> None:
    """`text` must be scrubbed."""
    older, path = _log_files(key, home)
    # A server works without its log.
    with suppress(OSError):
        private_folder(path.parent)
        if path.exists() and path.stat().st_size > LOG_BYTES:
            path.replace(older)
        path.touch(0o600)
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(stamped(text))


def forget(key: str, home: Home) -> None:
    for path in _files(key, home):
        with suppress(OSError):
            path.unlink()


def rename(key: str, new_key: str, home: Home) -> None:
    for old, new in zip(_files(key, home), _files(new_key, home), strict=True):
        with suppress(OSError):
            old.replace(new)


def _read[T](path: Path, parse: Callable[[bytes], T]) -> T:
    """The same object for as long as the file stays the same."""
    return cast(T, _parsed(path, parse, file_stamp(path)))


@lru_cache(maxsize=2048)
def _parsed(path: Path, parse: Callable[[bytes], object], _version: object) -> object:
    return parse(path.read_bytes())


def _files(key: str, home: Home) -> tuple[Path, ...]:
    return scan_path(key, home), _accepted_path(key, home), *_log_files(key, home)


def _accepted_path(key: str, home: Home) -> Path:
    # Not with the scans: emptying the cache must not accept anything.
    return log_path(key, home).with_suffix(".accepted.json")


def _log_files(key: str, home: Home) -> tuple[Path, Path]:
    current = log_path(key, home)
    return current.with_name(f"{current.name}.old"), current


def _text_of(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""


def _file_name(key: str, home: Home) -> str:
    return f"{re.sub(r'[^a-z0-9]+', '-', key.lower())[:48]}-{_digest(home.qualified(key))[:8]}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
