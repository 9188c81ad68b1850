"""Recognising a repository that was moved, so that the operator's private denials for it go on holding."""

import json
import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from iris_core.base.files import stored, write_atomically
from iris_core.base.home import Home
from iris_core.base.model import json_object


def former_roots(home: Home, roots: Collection[Path], root: Path) -> list[Path]:
    """Those of `roots` that are gone, and where the repository at `root` once was."""
    known = stored(path := home.data / "repositories.json", json_object) or {}
    marks = {str(each): _mark(each) or known.get(str(each)) for each in roots}
    if marks != known:
        with suppress(OSError):
            write_atomically(path, json.dumps(marks))
    own = _mark(root)
    return [each for each in roots if own and marks[str(each)] == own and not os.path.lexists(each)]


def _mark(root: Path) -> int | None:
    """Git writes this file as it makes a repository, and a move keeps its time."""
    try:
        return (root / ".git" / "description").stat().st_mtime_ns
    except OSError:
        return None
