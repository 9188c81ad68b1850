"""Striking secrets out of a home's journal, kept contents, scans and logs.

They may be there from Iris 0.1.0, or from before the value was known to be a secret.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pydantic_core import from_json

from iris_core.base.files import write_atomically
from iris_core.base.home import Home
from iris_core.base.scrub import Scrubber
from iris_core.journal.contents import KeptContents
from iris_core.journal.scrubbing import scrub_journal


def scrub_stored(home: Home, scrubber: Scrubber, stop: Callable[[], bool] = bool) -> None:
    """Raises `JournalError` or `OSError`. It is safe beside a running bridge, and safe to repeat."""
    for path in (*home.cache.glob("scans/*.json"), *home.data.glob("providers/*.json")):
        with suppress(FileNotFoundError, ValueError):
            scan = from_json(path.read_bytes())
            if (clean := scrubber.definition(scan)) is not scan:
                write_atomically(path, json.dumps(clean))
    for path in (*home.data.glob("providers/*.log*"), *home.data.glob(f"{home.log.name}*")):
        with suppress(FileNotFoundError):
            _scrub_log(path, scrubber)
    if home.contents.exists():
        with KeptContents(home.contents) as kept:
            kept.scrub(scrubber, stop)
    if home.journal.exists():
        scrub_journal(home.journal, scrubber, mark=home.scrubbed, stop=stop)


def _scrub_log(path: Path, scrubber: Scrubber) -> None:
    # In place, since its writer may have it open.
    with path.open("r+", encoding="utf-8", errors="replace", newline="") as file:
        text = file.read()
        if (clean := scrubber.text(text)) is not text:
            file.seek(0)
            file.write(clean)
            file.truncate()
