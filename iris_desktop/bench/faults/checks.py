"""What must hold of a session whatever went wrong around it."""

import time
from collections.abc import Iterable, Iterator
from itertools import pairwise

from iris_core.disclosure.wording import CONTROLS
from iris_core.journal.reader import JournalReader
from iris_core.protocol.events import Gap
from iris_core.rig.requests import Request

_SETTLE_SECONDS = 60


def shrinkage(requests: Iterable[Request]) -> Iterator[str]:
    """For a route that lists every revealed tool. Those of a server go when it is renamed."""
    for before, after in pairwise(set(request.tool_names) - CONTROLS for request in requests):
        if lost := {name for name in before - after if not name.startswith("mcp__")}:
            yield f"the aperture lost {', '.join(sorted(lost))}"


def unaccounted(journal: JournalReader, session: str, requests: int) -> int:
    """How many requests the journal neither holds nor marks as a gap, once it has caught up."""
    deadline = time.monotonic() + _SETTLE_SECONDS
    while True:
        row, gaps = journal.session(session), journal.events_of(session, Gap)
        missing = requests - (row.steps if row else 0) - sum(gap.missed or 0 for gap in gaps)
        if missing <= 0 or time.monotonic() > deadline:
            return max(missing, 0)
        time.sleep(0.1)
