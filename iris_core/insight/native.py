"""An estimate of what the harness would have been billed for the same work without Iris.

Each native request is the real one with the native surface in place of the aperture, and without what
the extra steps left in the conversation. The extra steps themselves are not taken.
"""

from bisect import bisect_left
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from iris_core.insight.columns import Flags, Floats, Ints
from iris_core.insight.requests import Prefixes, Requests
from iris_core.insight.states import State
from iris_core.insight.timeline import Timeline
from iris_core.protocol import events

IRIS_BREAKS = frozenset({"switch", "fallback", "reveal", "operator"})
"""The causes of cache breaks that the native harness would not have had."""
CACHE_SECONDS = 12 * 3600
"""How long a prefix is taken to stay cached, where no request shows otherwise."""
_NEARLY_ALL = 0.9


@dataclass(frozen=True, eq=False)
class Circumstances:
    """What the estimate needs besides the requests. A step is (session, step)."""

    breaks: Mapping[tuple[int, int], str]
    """The cause of each cache break."""
    folds: Collection[tuple[int, int]]
    unchanged: Floats
    """By step, as `before_changed_tool` gives it."""
    others: Prefixes
    """Requests that may have filled the cache for these."""


@dataclass(frozen=True, eq=False)
class NativeEstimate:
    """Tokens by step; NaN where the provider reported none."""

    rate: Floats
    """Tokens to a character."""
    prompt: Floats
    """Zero at an extra step."""
    cached: Floats
    surplus: Floats
    """How much longer the native request is."""
    residue: Floats
    """What extra steps have left in this step's conversation."""
    lost: Floats
    """How much of the previous real request missed the cache."""
    lost_to_iris: Floats
    """What Iris's doing kept from being a hit."""


def fresh_starts(steps: Requests) -> Flags:
    """Where a session has put nothing in its model's cache, and can only find what others left."""
    return np.asarray(steps.first | (steps.route != steps.previous(steps.route)))


def estimate_native(steps: Requests, known: Circumstances) -> NativeEstimate:
    def broken_by(*causes: str) -> Flags:
        return steps.flags([step for step, cause in known.breaks.items() if cause in causes])

    previous, reported, hit = steps.previous, steps.prompt, steps.read
    rate = token_rate(steps)
    real = np.where(np.isnan(reported), rate * steps.total, reported)
    compacted, self_inflicted = broken_by("compaction"), broken_by(*IRIS_BREAKS)
    residue = _residue(steps, real - rate * steps.aperture, compacted)
    surplus = rate * (steps.native - steps.aperture) - residue
    prompt, native_prefix = np.maximum(real + surplus, 0), rate * steps.native_prefix

    # A miss that reached into the prefix, as after a long pause, is the same on both sides. One that began
    # later leaves each side its own prefix.
    fresh = fresh_starts(steps)
    prefix = rate * np.where(fresh, steps.prefix, previous(steps.prefix))
    prefix_hit = hit >= _NEARLY_ALL * prefix
    cached = np.where(prefix_hit, hit + previous(surplus), hit)

    # A fork, or a return to an earlier model, finds its conversation cached as well.
    starts = fresh & steps.engaged & (hit < (prefix + real) / 2)
    warm = _native_prefix_is_cached(steps, starts, prefix_hit, known.others)
    # Both sides begin with the same words, so a hit that ends early or late would do so natively too.
    beyond = np.maximum(hit - prefix, 0)
    cached = np.where(starts, np.where(warm, native_prefix + beyond, np.where(prefix_hit, 0, hit)), cached)
    cached = np.where(compacted & steps.engaged & ~fresh, previous(native_prefix) + beyond, cached)
    cached = np.where(self_inflicted, previous(prompt), cached)
    unchanged = rate * known.unchanged
    cached = np.where(broken_by("tools") & ~np.isnan(unchanged), unchanged, np.fmin(cached, unchanged))

    # What an extra step lost, the native harness loses at its next step.
    if len(steps):
        first_of_run = steps.first | ~previous(steps.extra)
        cached = np.fmin.reduceat(cached, np.flatnonzero(first_of_run))[first_of_run.cumsum() - 1]
    prompt = np.where(np.isnan(reported), np.nan, np.where(steps.extra, 0, prompt))
    lost = np.maximum(np.minimum(previous(real), reported) - hit, 0) * ~steps.first
    # Iris's prefix was new, where the native one was in the cache.
    new_prefix = np.maximum(prefix - hit, 0) * ~prefix_hit * (warm | steps.flags(known.folds) & compacted)
    lost_to_iris = np.where(self_inflicted, lost, new_prefix)
    return NativeEstimate(rate, prompt, np.clip(cached, 0, prompt), surplus, residue, lost, lost_to_iris)


def _native_prefix_is_cached(steps: Requests, asked: Flags, prefix_hit: Flags, others: Prefixes) -> Flags:
    """At the `asked` steps: whether an earlier session would have left it there.

    The provider's answer to the real request counts for more than the clock does.
    """
    places = {route: place for place, route in enumerate(others.routes)}
    route = np.array([places.get(each, -1) for each in steps.routes], np.int64)[steps.route[asked]]

    def last_sent(ours: Ints, theirs: Ints) -> Floats:
        kinds = len(places) + 1
        wanted, sent = ours[asked] * kinds + route, theirs * kinds + others.route
        return _latest_before(wanted, steps.time[asked], sent, others.time)

    native, own = last_sent(steps.native_prefix, others.native_prefix), last_sent(steps.prefix, others.prefix)
    # A hit that no recorded request explains came from one that was not recorded.
    unexplained, expired = np.isnan(own), own >= native
    warm = np.zeros(len(steps), bool)
    warm[asked] = np.where(prefix_hit[asked], ~np.isnan(native) | unexplained, ~np.isnan(native) & ~expired)
    return warm


def _latest_before(keys: Ints, times: Floats, sent_keys: Ints, sent_times: Floats) -> Floats:
    """For each key, the last time within the cache's life at which it was sent; NaN if there is none."""
    if not len(sent_keys):
        return np.full(len(keys), np.nan)
    # Complex numbers sort by their real part, then by the other.
    sent = np.sort(sent_keys + 1j * sent_times)
    found = sent[np.searchsorted(sent, keys + 1j * times) - 1]
    age = times - found.imag
    return np.asarray(np.where((found.real == keys) & (age > 0) & (age <= CACHE_SECONDS), found.imag, np.nan))


def token_rate(steps: Requests) -> Floats:
    """From each session's request with the least conversation, since schemas are what is being priced."""
    purity = np.where(np.isnan(steps.prompt), -1, steps.aperture / steps.total)
    session = steps.first.cumsum() - 1
    purest = np.flatnonzero(purity == np.maximum.reduceat(purity, np.flatnonzero(steps.first))[session])
    rates = np.empty(np.count_nonzero(steps.first))
    rates[session[purest]] = steps.prompt[purest] / steps.total[purest]
    return np.asarray(rates[session])


def _residue(steps: Requests, conversation: Floats, compacted: Flags) -> Floats:
    follows_extra = steps.previous(steps.extra) & (steps.turn == steps.previous(steps.turn))
    left = (steps.growth(conversation) * follows_extra).cumsum()
    dropped: Floats = np.maximum.accumulate(np.where(compacted | steps.first, left, 0))
    return np.asarray(left - dropped)


def before_changed_tool(timeline: Timeline) -> Floats:
    """Where a change of catalog would have broken the native cache, the characters that it would spare.

    Code mode is left out: the journal does not say how its route takes a new SDK.
    """
    steps, spared = timeline.steps, np.full(len(timeline.steps), np.nan)
    # What Iris mounts is no change to the native harness.
    mounts = {event.step + later for event in timeline.of_kind(events.Mounted) for later in (0, 1)}
    churn = [
        change
        for change in timeline.state_log.churn
        if change[0] not in mounts and change[0] <= timeline.last
    ]
    if not churn:
        return spared
    stances = timeline.of_kind(events.StanceTaken)
    starts = [stance.step for stance in stances]
    now = timeline.at(timeline.last)
    catalog = [(timeline.forms[now.form[row]], now.state[row]) for row in np.flatnonzero(now.state)]
    # The harness lists tools by name, and skills after them.
    tools = sorted((c.name, c.size) for c, _ in catalog if c.kind != "skill")
    withheld = sum(c.size for c, state in catalog if c.kind == "skill" and state < State.VISIBLE)
    behind = np.cumsum([withheld, *(size for _, size in reversed(tools))])[::-1]
    arrivals: dict[str, int] = {}
    for step, name, is_new in churn:
        place, count = steps.place(step), bisect_left(starts, step + 1)
        if place < 1 or not steps.engaged[place] or steps.sdk[place]:
            continue
        # On a route that appends new tools, such a tool stands in the conversation where it arrived.
        if is_new and count and stances[count - 1].delivery == "history":
            arrivals[name] = place - 1
            continue
        if (arrival := arrivals.pop(name, None)) is None:
            offset = -min(behind[bisect_left(tools, (name,))], steps.native[place] - steps.system[place])
        else:
            offset = steps.context[arrival] + steps.history[arrival]
        spared[place] = np.fmin(spared[place], steps.native[place] + offset)
    return spared
