"""An estimate of what the harness would have been billed for the same work without Iris.

Each native request is the real one with the native surface in place of the aperture, and without what
the extra steps left in the conversation. The extra steps themselves are not taken.
"""

from bisect import bisect_left
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from iris_core.insight.columns import Flags, Floats, Steps
from iris_core.insight.timeline import Timeline
from iris_core.journal import events

IRIS_BREAKS = frozenset({"switch", "fallback", "reveal", "operator"})
"""The causes of cache breaks that the native harness would not have had."""
_NEARLY_ALL = 0.9


@dataclass(frozen=True, eq=False)
class NativeEstimate:
    """Tokens by step; NaN where the provider reported none."""

    rate: float
    """Tokens to a character."""
    prompt: Floats
    """Zero at an extra step."""
    cached: Floats
    residue: Floats
    """What extra steps have left in this step's conversation."""
    lost: Floats
    """How much of the previous real request missed the cache."""


def prompt_tokens(steps: Steps) -> Floats:
    return (
        steps.input_tokens + np.nan_to_num(steps.cache_read_tokens) + np.nan_to_num(steps.cache_write_tokens)
    )


def broken_by(timeline: Timeline, causes: Collection[str]) -> Flags:
    breaks = timeline.of_kind(events.CacheBroken)
    return np.isin(timeline.steps.step, [event.step for event in breaks if event.cause in causes])


def estimate_native(timeline: Timeline) -> NativeEstimate:
    steps = timeline.steps
    reported, hit = prompt_tokens(steps), np.nan_to_num(steps.cache_read_tokens)
    rate = _rate(steps, reported)
    real = np.where(np.isnan(reported), rate * steps.total, reported)
    compacted = broken_by(timeline, {"compaction"})
    residue = _residue(steps, real - rate * steps.aperture, compacted)
    surplus = rate * (steps.native - steps.aperture) - residue
    prompt, surface = np.maximum(real + surplus, 0), rate * steps.native

    # A miss that reached into the prefix, as after a change of model or a long pause, is the same on both
    # sides. One that began later leaves each side its own prefix.
    prefix_hit = hit >= _NEARLY_ALL * rate * _previous(steps.system + steps.sdk + steps.schemas)
    cached = np.where(prefix_hit, hit + _previous(surplus), hit)
    # Iris folds at a compaction, while the native tool list stays cached.
    cached = np.where(compacted & steps.engaged, _previous(surface), cached)
    cached = np.where(broken_by(timeline, IRIS_BREAKS), _previous(prompt), cached)
    unchanged = rate * _before_changed_tool(timeline)
    cached = np.where(
        broken_by(timeline, {"tools"}) & ~np.isnan(unchanged), unchanged, np.fmin(cached, unchanged)
    )

    # What an extra step lost, the native harness loses at its next step.
    if len(steps):
        first_of_run = np.append(True, ~steps.extra[:-1])
        cached = np.fmin.reduceat(cached, np.flatnonzero(first_of_run))[first_of_run.cumsum() - 1]
    prompt = np.where(np.isnan(reported), np.nan, np.where(steps.extra, 0, prompt))
    lost = np.where(np.isnan(reported), np.nan, np.maximum(np.minimum(_previous(real), real) - hit, 0))
    return NativeEstimate(rate, prompt, np.clip(cached, 0, prompt), residue, lost)


def _previous(column: np.ndarray) -> np.ndarray:
    """The first step stands in for its own predecessor."""
    return np.append(column[:1], column[:-1])


def _rate(steps: Steps, reported: Floats) -> float:
    """From the request with the least conversation, since schemas are what is being priced."""
    total = np.maximum(steps.total, 1)
    purity = np.where(np.isnan(reported), -1, steps.aperture / total)
    return float((reported / total)[purity.argmax()]) if len(steps) else np.nan


def _residue(steps: Steps, conversation: Floats, compacted: Flags) -> Floats:
    follows_extra = _previous(steps.extra) & (steps.turn == _previous(steps.turn))
    left = np.where(follows_extra, np.nan_to_num(conversation - _previous(conversation)), 0).clip(0).cumsum()
    dropped: Floats = np.maximum.accumulate(np.where(compacted, left, 0))
    return np.asarray(left - dropped)


def _before_changed_tool(timeline: Timeline) -> Floats:
    """Where a change of catalog would have broken the native cache, the characters that it would spare.

    Code mode is left out: the journal does not say how its route takes a new SDK.
    """
    steps, fold = timeline.steps, timeline.fold
    stances = timeline.of_kind(events.StanceTaken)
    starts = [stance.step for stance in stances]
    firsts = dict(fold.altered)
    for step, name in fold.grown.items():
        # On other routes a new tool is appended to the conversation.
        if (count := bisect_left(starts, step + 1)) and stances[count - 1].delivery == "conversation":
            firsts[step] = min(firsts.get(step, name), name)
    # What Iris mounts is no change to the native harness.
    mounts = {event.step + later for event in timeline.of_kind(events.Mounted) for later in (0, 1)}
    places = {step: steps.place(step) for step in firsts if step not in mounts and step <= timeline.last}
    places = {step: p for step, p in places.items() if p > 0 and steps.engaged[p] and not steps.sdk[p]}
    spared = np.full(len(steps), np.nan)
    if places:
        # The harness lists tools by name.
        tools = sorted((c.name, c.size) for c in timeline.catalog(timeline.last) if c.kind != "skill")
        ahead = np.cumsum([0, *(size for _, size in tools)])
        for step, place in places.items():
            spared[place] = steps.system[place] + ahead[bisect_left(tools, (firsts[step],))]
    return spared
