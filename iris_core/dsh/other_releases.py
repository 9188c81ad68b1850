"""Telling a harness home that another release uses, which the bundled build would harm.

No release writes its version into the home, and later ones keep the bundled build's format numbers while
they add to the contents. So the traces that they leave are looked for instead.
"""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from iris_core.base.files import file_stamp

# What the bundled build writes. A test compares these with a home that it really wrote.
SESSION_FORMAT = 4
WORKSPACE_FORMAT = 2
CHECKPOINT_FORMAT = 7
CHECKPOINT_ROW_FORMATS = {
    "contextBreakdown": 6,
    "contextPressure": 5,
    "inbox": 1,
    "subagentCatalog": 6,
    "tokenUsage": 2,
    "turnBoundary": 2,
    "workingDirectory": 1,
}
_WORKSPACE_KEYS = {"path", "title", "sessionIds", "createdAt", "updatedAt"}
_REGISTRY_KEYS = {
    "initialized",
    "defaultWorkspaceId",
    "workspaceIds",
    "archivedSessionIds",
    "pinnedSessionIds",
    "pendingMutation",
}

_LATER_CHECKPOINT_ROWS = {"conversationContinuation"}
"""In every session of the web profile and the desktop app, from the release after 0.2.1-rc.3."""
_TRACES = (
    "profiles/desktop",  # The desktop app updates itself.
    "storages/cua_permissions_*.json",  # From 0.2.1-rc.3.
    "sessions/.segments/sessions.sqlite",  # A later store of sessions.
    "settings.yaml",  # Of 0.1. The bundled build would rename it.
    "profiles/*/.dsh-module-fallback",  # Of 0.1. The bundled build would delete it.
)
_SESSION_FILE = re.compile(r"session\.v(\d+)\.")
_RECENT_CHECKPOINTS = 50


def trace_of_another_release(folder: Path) -> Path | None:
    """A file or folder in this harness home that shows that another release uses it."""
    return next(_traces(folder), None)


def _traces(folder: Path) -> Iterator[Path]:
    for pattern in _TRACES:
        yield from folder.glob(pattern)
    if _holds(workspaces := folder / "storages" / "workspace.json", _later_workspaces):
        yield workspaces
    checkpoints = sorted(folder.glob("storages/session_projcache/sessions/*.json"), key=file_stamp)
    yield from (path for path in checkpoints[-_RECENT_CHECKPOINTS:] if _holds(path, _later_checkpoint))
    for path in folder.glob("sessions/*/*/session.v*"):
        if (found := _SESSION_FILE.match(path.name)) and int(found[1]) > SESSION_FORMAT:
            yield path


def _later_workspaces(stored: Any) -> bool:
    """The bundled build drops the keys that it does not know when it writes this file."""
    return bool(
        stored["unit"]["version"] > WORKSPACE_FORMAT
        or set(stored["global"] or ()) - _REGISTRY_KEYS
        or set(stored["tables"]) - {"workspaces"}
        or any(set(record) - _WORKSPACE_KEYS for record in stored["tables"]["workspaces"].values())
    )


def _later_checkpoint(stored: Any) -> bool:
    return stored["version"] > CHECKPOINT_FORMAT or any(
        name in _LATER_CHECKPOINT_ROWS or row["ver"] > CHECKPOINT_ROW_FORMATS.get(name, row["ver"])
        for name, row in stored["record"]["rows"].items()
    )


def _holds(path: Path, is_later: Callable[[Any], bool]) -> bool:
    try:
        return is_later(json.loads(path.read_bytes()))
    except OSError, ValueError:
        return False
    except LookupError, TypeError, AttributeError:
        return True  # Valid JSON, in a shape that the bundled build never writes.
