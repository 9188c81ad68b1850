"""How each provider and server is doing, in a form that is safe to show and to print."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from iris_core.base.errors import JournalError
from iris_core.base.home import Home
from iris_core.base.model import Model
from iris_core.config.origins import Origin, origin_of
from iris_core.config.providers import McpServer, Provider
from iris_core.config.secrets import shown_target, shown_value
from iris_core.config.settings import ProjectSettings
from iris_core.journal.reader import JournalReader
from iris_core.journal.source_usage import ToolUsage, mounts, tool_usage
from iris_core.protocol.client import SourceStatus, Status
from iris_core.protocol.failures import Failure
from iris_core.protocol.ids import Id
from iris_core.providers.editing import key_named
from iris_core.sources import sign_in
from iris_core.sources.changes import Change, changes
from iris_core.sources.declarations import entries, source_for
from iris_core.sources.records import OWN, Resource, Scan, last_scan, read_scan

Kind = Literal["python", "cordis", "stdio", "http", "sse"]
State = Literal["off", "starting", "running", "idle", "failed", "declared"]


class ToolSummary(Model):
    id: str
    name: str
    description: str
    parameters: dict[str, Any] = {}
    permissions: tuple[str, ...] = ()
    destructive: bool = False


class Overview(Model):
    key: str
    name: str
    kind: Kind
    own: bool = False
    """The harness starts it, from its own settings."""
    scope: Origin = "global"
    description: str
    target: str
    variables: dict[str, str] = {}
    """Its `env` or headers, with secrets masked."""
    enabled: bool = True
    always_connected: bool = False
    signed_in: Literal["keychain", "file"] | None = None
    """Where its tokens are."""
    state: State
    running: int
    """The live sessions that it is mounted for."""
    is_live: bool
    """A running harness has it, or has tried to start it."""
    pids: tuple[int, ...]
    apply_count: int = 0
    """Its mounts in the sessions that the journal keeps."""
    failure: Failure | None
    """The latest, even if it has been overcome."""
    last_error: str | None
    last_error_time: float | None
    scanned: float | None
    """When it last listed its tools, in a scan or a session."""
    tools: tuple[ToolSummary, ...]
    resources: tuple[Resource, ...]
    changes: tuple[Change, ...]

    @property
    def is_server(self) -> bool:
        return Id(self.key).is_server

    @property
    def needs_sign_in(self) -> bool:
        return self.state == "failed" and bool(self.failure and self.failure.code == "sign-in")


def overview(settings: ProjectSettings, home: Home, status: Status | None) -> list[Overview]:
    """What the home's scope declares; globally, then the servers of the running harnesses."""
    mounted = Counter(key for session in (status.sessions if status else ()) for key in session.mounted)
    live: dict[str, list[SourceStatus]] = {}
    for source in status.sources if status else ():
        if source.scope == home.scope_id:
            live.setdefault(source.key, []).append(source)
    applied: dict[str, int] = {}
    # Declarations are worth showing even when the journal is not readable.
    with suppress(JournalError), JournalReader(home.journal) as journal:
        applied = mounts(journal)
    rows = {}
    for key, entry in entries(settings).items():
        counts = {"running": mounted[key] if key in live else 0, "apply_count": applied.get(key, 0)}
        rows[key] = _declared(key, entry, home, live.get(key, ()), **counts)
    # Where both have a name, sessions get the harness's.
    own = {key: sources for key, sources in live.items() if any(source.own for source in sources)}
    return list((rows | {key: _own(key, home, sources) for key, sources in own.items()}).values())


def find_row(rows: Sequence[Overview], reference: str) -> Overview:
    by_key = {row.key: row for row in rows}
    return by_key[key_named(by_key, reference)]


def usage(row: Overview, home: Home) -> dict[str, ToolUsage]:
    """By id, for the tools that have been called."""
    with suppress(JournalError), JournalReader(home.journal) as journal:
        return tool_usage(journal, (tool.id for tool in row.tools))
    return {}


def kind_of(entry: Provider | McpServer) -> Kind:
    if isinstance(entry, Provider):
        return "python" if entry.is_python else "cordis"
    return "stdio" if entry.command else "sse" if entry.type == "sse" else "http"


def _declared(
    key: str, entry: Provider | McpServer, home: Home, live: Sequence[SourceStatus], **counts: int
) -> Overview:
    source = source_for(key, entry, home)
    facts = _seen(key, read_scan(key, entry, home), live, home) | counts
    variables = entry.env
    if isinstance(entry, Provider):
        permissions = {tool.registered: tool.permissions for tool in entry.tools}
        facts["tools"] = tuple(
            ToolSummary(
                id=tool.id,
                name=tool.name,
                description=tool.description,
                parameters=tool.parameters,
                permissions=permissions[tool.name],
            )
            for tool in source.capabilities
        )
    else:
        variables = variables | entry.headers
        facts["always_connected"] = entry.always_connected
        facts["signed_in"] = _signed_in(sign_in.folder_for(entry.url, home.data)) if entry.url else None
    return Overview(
        kind=kind_of(entry),
        scope=origin_of(home),
        description=source.description,
        target=shown_target(entry),
        variables={name: shown_value(value, name) for name, value in variables.items()},
        enabled=entry.enabled,
        **(facts if entry.enabled else facts | {"state": "off"}),
    )


def _own(key: str, home: Home, live: Sequence[SourceStatus]) -> Overview:
    scan = last_scan(key, home)
    scan = scan if scan and scan.fingerprint == OWN else None
    first = next(source for source in live if source.own)
    return Overview(
        kind="http" if first.remote else "stdio",
        own=True,
        description=scan.instructions[:300] if scan else "",
        target=first.target,
        running=0,
        **_seen(key, scan, live, home),
    )


def _seen(key: str, scan: Scan | None, live: Sequence[SourceStatus], home: Home) -> dict[str, Any]:
    scan = scan or Scan(fingerprint="")
    states = {source.state for source in live}
    # A failure stands until it next answers, even while sessions still run it with earlier settings.
    if scan.error:
        states.add("failed")
    held = (source.failure for source in live if source.failure)
    failure = next((each for each in held if each.after("") == scan.failure), scan.failure)
    order: tuple[State, ...] = ("starting", "failed", "running", "idle")
    return {
        "key": key,
        "name": Id(key).name,
        "state": next((state for state in order if state in states), "declared"),
        "is_live": bool(live),
        "pids": tuple(source.pid for source in live if source.pid),
        "failure": failure,
        "last_error": failure.english if failure else None,
        "last_error_time": scan.failed_at or None,
        "scanned": scan.time or None,
        "tools": tuple(ToolSummary(id=f"{key}/{tool.name}", **dict(tool)) for tool in scan.tools),
        "resources": scan.resources,
        "changes": tuple(changes(key, scan.tools, home)) if scan.time and Id(key).is_server else (),
    }


def _signed_in(folder: Path) -> str | None:
    return None if not folder.exists() else "keychain" if sign_in.is_in_keychain(folder) else "file"
