"""The calls of a session together with those of its subagents."""

import json
from collections.abc import Sequence
from typing import Any

from iris_core.journal.reader import JournalReader

UNKNOWN = -(2**40)
"""Stands for NULL among the numbers. An exit code may be negative."""
_STEP_TIME = "(SELECT time FROM steps WHERE steps.session = calls.session AND steps.step = calls.step)"
NUMBERS = {
    "agent": "list.key",
    "step": "step",
    "failed": "failed",
    "nested": "nested",
    "started": f"round(coalesce(calls.started, {_STEP_TIME}, 0) * 1000)",
    "seconds": "round(seconds * 1000)",
    "waited": "round(waited * 1000)",
    "arguments_size": "arguments_size",
    "result_size": "result_size",
    "exit_code": "exit_code",
}
"""Times are in milliseconds. A call that an earlier release recorded has its step's."""
TEXTS = {
    "capability": "capability",
    "failure": "coalesce(failure, '')",
    "id": "coalesce(call_id, '#' || calls.rowid)",
}


def joined_calls_after(journal: JournalReader, sessions: Sequence[str], row: int) -> Any:
    """The last row's number, each of `NUMBERS` between commas, and each of `TEXTS` as a JSON list."""
    columns = ", ".join(f"{value} AS {name}" for name, value in (NUMBERS | TEXTS).items())
    numbers = (f"group_concat(CAST(coalesce({name}, {UNKNOWN}) AS INTEGER))" for name in NUMBERS)
    texts = (f"json_group_array({name})" for name in TEXTS)
    # A skill's row repeats the call of the `skill` tool.
    sql = f"""
        SELECT max(number), {", ".join((*numbers, *texts))} FROM (
            SELECT calls.rowid AS number, {columns}
            FROM json_each(?) AS list JOIN sessions ON sessions.id = list.value
            CROSS JOIN calls ON calls.session = sessions.key
            WHERE calls.rowid > ? AND capability NOT GLOB 'skill:*'
        )
    """
    return journal.query(sql, json.dumps(sessions), row)[0]
