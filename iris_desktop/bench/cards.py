"""Measures cards on the real harness: what a first request lets the model call, and what it wastes."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from iris_core.base.errors import InputError
from iris_core.base.shipped import RESOURCES
from iris_core.disclosure import wording
from iris_core.protocol.capability import Capability
from iris_core.protocol.names import mcp_name
from iris_core.rig.replies import Call, Reply
from iris_core.rig.requests import Request
from iris_core.rig.rig import Rig, temporary_rig
from iris_core.search.files import LabelledQuery
from iris_desktop.bench.catalog import Servers, example_arguments, server_name, server_rows
from iris_desktop.bench.player import as_told

_RAN = "The tool ran."
_ECHO = {"content": [{"type": "text", "text": _RAN}]}


class _Outcome(NamedTuple):
    ran: bool
    cards: int
    siblings: int


@dataclass(frozen=True)
class Report:
    tasks: int
    out_of_reach: float
    """Percent of the tasks in which no needed tool ran on a call from the first request."""
    cards_a_task: float
    messages: int
    cards_a_message: float
    siblings_a_message: float


def coding_messages() -> list[str]:
    """Model-written. None needs more than the shell and the file tools."""
    return list(json.loads((RESOURCES / "bench" / "messages.json").read_bytes()))


def measure(
    catalog: Sequence[Capability],
    servers: Servers,
    tasks: Sequence[LabelledQuery],
    messages: Sequence[str],
    advance: Callable[[], object],
) -> Report:
    calls = {
        tool.id: Call(mcp_name(server_name(tool), tool.name), example_arguments(tool.parameters))
        for tool in catalog
    }
    if all(calls.keys().isdisjoint(task.relevant) for task in tasks):
        raise InputError("No task's relevant ids are in the catalog.")
    answering = {name: [{**tool, "result": _ECHO} for tool in tools] for name, tools in servers.items()}
    with temporary_rig() as rig:
        # Or one task's calls would favour those tools in the next.
        rig.configure("iris.learning.enabled", False)
        rig.start(*server_rows(rig, answering))
        outcomes = []
        for text, needed in [*((t.query, t.relevant) for t in tasks), *((m, ()) for m in messages)]:
            outcomes.append(_first_step(rig, text, [calls[i] for i in needed if i in calls]))
            advance()
    asked, ordinary = outcomes[: len(tasks)], outcomes[len(tasks) :]
    return Report(
        tasks=len(tasks),
        out_of_reach=round(100 * fmean(not outcome.ran for outcome in asked), 1),
        cards_a_task=round(fmean(outcome.cards for outcome in asked), 2),
        messages=len(messages),
        cards_a_message=round(fmean(outcome.cards for outcome in ordinary), 2),
        siblings_a_message=round(fmean(outcome.siblings for outcome in ordinary), 2),
    )


def _first_step(rig: Rig, message: str, needed: Sequence[Call]) -> _Outcome:
    """The model calls each needed tool that the request lets it."""

    def reply(request: Request) -> Reply:
        return [told for call in needed if (told := as_told(call, request))] or "Done."

    requests = rig.chat().say(message, reply)
    lines = requests[0].conversation.rpartition(wording.cards(staged=False))[2].splitlines()
    siblings = sum(1 + line.count("); ") for line in lines if line.startswith(wording.RELATED))
    return _Outcome(_RAN in requests[-1].result, sum(line.startswith("- ") for line in lines), siblings)
