"""How providers and servers were used, over the sessions of this machine that the journal keeps."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from iris_core.journal.reader import JournalReader

_HERE = "session IN (SELECT key FROM sessions WHERE NOT imported)"


class ToolUsage(NamedTuple):
    calls: int = 0
    failures: int = 0
    mean_ms: float | None = None


def mounts(journal: JournalReader) -> dict[str, int]:
    """How many have worked, by source."""
    sql = f"""SELECT json_extract(body, '$.source'), count(*) FROM events
        WHERE kind = 'mounted' AND json_extract(body, '$.error') IS NULL AND {_HERE} GROUP BY 1"""
    return dict(journal.query(sql))


def tool_usage(journal: JournalReader, ids: Iterable[str]) -> dict[str, ToolUsage]:
    rows = journal.query(
        f"""SELECT capability, count(*), sum(failed), avg(seconds) * 1000 FROM calls
            WHERE capability IN (SELECT value FROM json_each(?)) AND {_HERE} GROUP BY capability""",
        json.dumps(list(ids)),
    )
    return {capability: ToolUsage(*figures) for capability, *figures in rows}
