"""The whole of each request in tokens: the prompt, the tools, and the conversation by tool.

A request's total is the provider's count, where it gave one. How that divides is an estimate, made from
measured characters.
"""

from dataclasses import dataclass

import numpy as np

from iris_core.base.text import tr
from iris_core.insight import layers
from iris_core.insight.columns import Flags, Floats, Ints
from iris_core.insight.layers import Layer
from iris_core.insight.native import token_rate
from iris_core.insight.requests import Requests
from iris_core.insight.timeline import Timeline
from iris_core.insight.words import layer_label
from iris_core.journal.queries import MISSING
from iris_core.protocol.ids import Id

RESULTS, OTHER_RESULTS, MESSAGES = "results:", "other-results", "messages"
LEFT_OUT = "left-out"
"""No part of the request, but the room between it and the native one."""
_TOKENS_PER_CHARACTER = 0.3
"""DeepSeek's rule of thumb for English, for a session in which no usage was reported."""


@dataclass(frozen=True, eq=False)
class ContextUse:
    layers: list[Layer]
    """In characters, from the bottom; they add up to `steps.total`."""
    tops: Ints
    """In tokens: the upper edge of each layer, by step. The last is the whole request."""
    reported: Flags
    """Whether the whole is the provider's count."""
    native: Ints
    """An estimate of the same request with every tool in it."""
    window: Floats
    """The model's context window; NaN where the harness did not say."""

    @classmethod
    def of(cls, timeline: Timeline, *, groups: int, tools: int) -> ContextUse:
        """All but the largest `groups` are merged, as are the results of all but the largest `tools`."""
        steps, requests = timeline.steps, Requests.of(timeline.steps)
        counted = requests.prompt
        reported, characters = ~np.isnan(counted), np.maximum(steps.total, 1)
        # One rate for the prompt and the tools, which do not change size as the conversation grows.
        rate = token_rate(requests)[0] if reported.any() else _TOKENS_PER_CHARACTER
        # A request that is under way has no count yet, and goes by the latest that has.
        latest = np.maximum.accumulate(np.where(reported, np.arange(len(steps)), 0))
        total = np.nan_to_num((counted / characters)[latest], nan=rate) * steps.total
        rest = steps.total - steps.aperture
        fixed = np.where(rest > 0, np.minimum(rate * steps.aperture, total), total)

        aperture, conversation = (
            layers.aperture_layers(timeline, groups=groups),
            conversation_by_tool(timeline, tools),
        )
        tops = np.empty((len(aperture) + len(conversation), len(steps)), np.int64)
        rates = [fixed / np.maximum(steps.aperture, 1)] * len(aperture)
        rates += [(total - fixed) / np.maximum(rest, 1)] * len(conversation)
        # Half a token makes the whole numbers round.
        stack, top = [*aperture, *conversation], np.full(len(steps), 0.5)
        for place, layer in enumerate(stack):
            top += layer.sizes * rates[place]
            tops[place] = top
        native = total + rate * (steps.native - steps.aperture)
        return cls(stack, tops, reported, _whole(native), steps.context_window)


def conversation_by_tool(timeline: Timeline, tools: int) -> list[Layer]:
    """In characters; they add up to `steps.context + steps.history`."""
    steps, calls = timeline.steps, timeline.calls
    # A result is first sent in the request after its call.
    arrives = np.searchsorted(steps.step, calls.step, "right")
    # Where its size was not recorded, the calls of a step share what the conversation grew by in that turn.
    grown = np.append(np.diff(steps.history, prepend=0).clip(0) * (np.diff(steps.turn, prepend=0) == 0), 0)
    shared = grown[arrives] // np.bincount(arrives)[arrives]
    sizes = np.where(calls.returned == MISSING, shared, calls.returned) * (arrives < len(steps))
    compacted = np.isin(steps.step, timeline.marks.get("compaction", ()))

    def held(chosen: np.ndarray) -> Floats:
        so_far = np.bincount(arrives, sizes * chosen, len(steps) + 1)[:-1].cumsum()
        return np.asarray(so_far - np.maximum.accumulate(np.where(compacted, so_far, 0)))

    returned = held(np.array(True))
    results = _whole(np.minimum(np.where(np.isnan(steps.results), returned, steps.results), steps.history))
    # The harness prunes old results, and does not say whose.
    kept = np.minimum(results / np.maximum(returned, 1), 1)
    largest = sorted(np.argsort(-np.bincount(calls.name, sizes), kind="stable")[:tools].tolist())
    named = [(RESULTS + calls.names[n], (held(calls.name == n) * kept).astype(np.int64)) for n in largest]
    parts = (
        (layers.CONTEXT, steps.context),
        (MESSAGES, steps.history - results),
        *named,
        (OTHER_RESULTS, results - sum(size for _, size in named)),
    )
    return [Layer(key, size) for key, size in parts if size.any()]


def part_label(key: str) -> str:
    if key.startswith(RESULTS):
        name = key.removeprefix(RESULTS)
        return tr("Results: {tool}").format(tool=Id(name).name or name)
    if Id(key).name:
        return key
    return {
        LEFT_OUT: tr("Left out by Iris"),
        MESSAGES: tr("Messages"),
        OTHER_RESULTS: tr("Results: other tools"),
    }.get(key) or layer_label(key)


def _whole(values: np.ndarray) -> Ints:
    return np.asarray(values.round(), np.int64)
