"""Chooses what a project's sessions start with, by what each tool is expected to cost in each form.

A tool is hidden, or in the prefix as a signature or a schema. A larger form is billed on every request,
though as a cache hit. A smaller one costs steps, cards and longer calls in the sessions that use it.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import Literal

from iris_core.catalog.packs import COMMON, CORE
from iris_core.config.prices import Price
from iris_core.disclosure.context import DecisionContext
from iris_core.disclosure.definitions import guidance_of, needs_definition
from iris_core.disclosure.signatures import signature
from iris_core.journal.rows import SessionUse
from iris_core.protocol.capability import Capability
from iris_core.protocol.events import Learned, LearnedTool

Form = Literal["hidden", "signature", "schema"]

SESSIONS = 40
"""The latest sessions that are learned from."""
PAUSE = 4 * 3600
"""Seconds without a step, after which the shared prefix has probably left the cache."""
_LONGEST_UNREVIEWED = 7 * 86_400
_LEAST_SESSIONS = 3
_MARGIN = 0.7
"""A tool changes its form only for one that costs less than this share."""
_MOST_TOOLS, _MOST_CHARS = 12, 8000
_GIST_CHARS, _WRAPPING_CHARS = 80, 35
_CARDS_MISS = 0.5
_CHARS_A_TOKEN = 4


def is_due(latest: Learned | None, sessions: Sequence[SessionUse], now: float) -> bool:
    """A change costs the shared prefix, so it waits for a pause. `sessions` has the latest first."""
    if len(sessions) < _LEAST_SESSIONS:
        return False
    reviewed = latest.reviewed if latest else sessions[-1].started
    paused = now - max(reviewed, sessions[0].updated) >= PAUSE
    return paused or now - reviewed >= _LONGEST_UNREVIEWED


def learn(
    latest: Learned | None,
    sessions: Sequence[SessionUse],
    context: DecisionContext,
    price: Price,
    dollars_per_hour: float,
    now: float,
) -> Learned:
    costs = _Costs.of(sessions, price, dollars_per_hour)
    users = Counter(i for session in sessions for i in session.calls)
    before = {tool.id: tool for tool in (latest.tools if latest else ())}
    catalog = context.catalog
    settled = {*catalog.members.get(CORE, ()), *catalog.explicit, *context.settings.pinned}
    chosen: list[tuple[LearnedTool, int]] = []
    for i in sorted(users.keys() - settled):
        tool = catalog.capabilities.get(i)
        if not tool:
            # Its server may be down, or the project's other sessions may be in another mode.
            chosen += [(before[i], 0)] if i in before else []
        elif tool.kind != "skill" and (i in before or users[i] >= _LEAST_SESSIONS):
            calls = sum(session.calls.get(i, 0) for session in sessions)
            sizes = _sizes(tool, context)
            cost = costs.by_form(sizes, users[i] / len(sessions), calls / len(sessions))
            usual: Form = "signature" if "hidden" not in cost else "hidden"
            form = before[i].form if i in before and before[i].form in cost else usual
            if cost[best := min(cost, key=cost.__getitem__)] < _MARGIN * cost[form]:
                form = best
            if form != "hidden" and form != usual:
                saving = cost[usual] - cost[form]
                found = LearnedTool(id=i, form=form, sessions=users[i], calls=calls, saving=round(saving, 7))
                chosen.append((found, sizes[form]))
    return Learned(reviewed=now, sessions=len(sessions), tools=_within_limits(chosen, before))


def _sizes(tool: Capability, context: DecisionContext) -> dict[Form, int]:
    """The characters that the model is sent of it, in each form that it can take."""
    whole = tool.size + sum(map(len, guidance_of(tool, context).values()))
    brief = len(signature(tool)) + _GIST_CHARS
    if tool.id in context.catalog.members.get(COMMON, ()):
        return {"signature": brief, "schema": tool.size}
    sizes: dict[Form, int] = (
        {"hidden": whole} if needs_definition(tool, context) else {"hidden": brief, "signature": brief}
    )
    # A schema in the prefix would start its server or provider in every session.
    return sizes if context.catalog.source_of(tool) else sizes | {"schema": whole}


def _within_limits(
    chosen: list[tuple[LearnedTool, int]], before: dict[str, LearnedTool]
) -> tuple[LearnedTool, ...]:
    kept: list[LearnedTool] = []
    room = _MOST_CHARS
    for tool, size in sorted(chosen, key=lambda entry: (entry[0].id not in before, -entry[0].saving)):
        if size <= room and len(kept) < _MOST_TOOLS:
            kept.append(tool)
            room -= size
    return tuple(sorted(kept, key=lambda tool: tool.id))


@dataclass(frozen=True)
class _Costs:
    """Dollars, in a mean session of the project."""

    in_prefix: float
    """For a character."""
    in_conversation: float
    written: float
    step: float
    """For one more step, with the wait for it."""

    @classmethod
    def of(cls, sessions: Sequence[SessionUse], price: Price, dollars_per_hour: float) -> _Costs:
        miss, hit, output = (rate / 1e6 for rate in (price.input, price.cache_read, price.output))
        steps = fmean(session.steps for session in sessions)
        cold = (1 + sum(new.started - old.updated >= PAUSE for new, old in pairwise(sessions))) / len(
            sessions
        )
        step = fmean(
            session.prompt / _CHARS_A_TOKEN * hit
            + session.output_tokens * output
            + session.seconds * dollars_per_hour / 3600
            for session in sessions
        )
        rates = steps * hit + cold * miss, miss + steps / 2 * hit, output
        in_prefix, in_conversation, written = (rate / _CHARS_A_TOKEN for rate in rates)
        return cls(in_prefix, in_conversation, written, step)

    def by_form(self, sizes: dict[Form, int], share: float, calls: float) -> dict[Form, float]:
        """`share` of the sessions use the tool, and the mean session makes `calls` calls of it."""
        wrapping = calls * _WRAPPING_CHARS * self.written
        # A card spares the step, but only for a tool that its signature is enough for.
        steps = _CARDS_MISS if "signature" in sizes else 1
        return {
            form: share * (steps * self.step + size * self.in_conversation) + wrapping
            if form == "hidden"
            else size * self.in_prefix + (wrapping if form == "signature" else 0)
            for form, size in sizes.items()
        }
