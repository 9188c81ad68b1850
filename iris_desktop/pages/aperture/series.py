"""A timeline in the arrays that the chart draws. A worker thread makes them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from iris_core.insight import layers
from iris_core.insight.context_use import LEFT_OUT, MESSAGES, OTHER_RESULTS, ContextUse
from iris_core.insight.layers import Layer
from iris_core.insight.states import State
from iris_core.insight.timeline import Timeline
from iris_core.protocol.ids import Id
from iris_desktop.kit.plot_items import Array
from iris_desktop.theme import blend, colors

_NAMED_GROUPS, _NAMED_TOOLS = 3, 2
_NEVER = np.iinfo(np.int64).max


@dataclass(frozen=True, eq=False)
class Series:
    timeline: Timeline
    use: ContextUse
    tops: Array
    """The upper edge of each layer, by step; then the native request, and the context window or 0."""
    edges: dict[str, Array]
    """Where each step begins and the last one ends, on the `step` axis and on the `time` axis."""
    lanes: Array
    call_order: Array
    """The calls by row, and then by step."""
    call_rows: Array

    @classmethod
    def of(cls, timeline: Timeline) -> Series:
        steps = timeline.steps
        use = ContextUse.of(timeline, groups=_NAMED_GROUPS, tools=_NAMED_TOOLS)
        tops = np.vstack([use.tops, use.native, np.nan_to_num(use.window).astype(np.int64)])
        # A clock may be set back.
        times = np.maximum.accumulate(steps.time)
        last = max(float(np.median(np.diff(times[-50:]))), 0.01) if len(steps) > 1 else 1.0
        edges = {
            "step": np.append(steps.step, timeline.last + 1) - 0.5,
            "time": np.append(times, times[-1] + last),
        }
        order = np.argsort(timeline.call_rows, kind="stable")
        return cls(timeline, use, tops, edges, _lane_order(timeline), order, timeline.call_rows[order])

    @property
    def layers(self) -> list[Layer]:
        return self.use.layers

    def calls_of(self, row: int) -> Array:
        """Places in `timeline.calls`."""
        return self.call_order[slice(*np.searchsorted(self.call_rows, (row, row + 1)))]

    def spans_of(self, row: int) -> slice:
        return slice(*np.searchsorted(self.timeline.spans.row, (row, row + 1)))

    def color_of(self, key: str) -> str:
        palette = colors()
        return palette.of(key) if Id(key).name else self._plain_colors.get(key, palette.faint)

    @cached_property
    def _plain_colors(self) -> dict[str, str]:
        palette = colors()
        return {
            layers.PROMPT: palette.outline,
            layers.OTHER_GROUPS: palette.remainder,
            layers.NOTES: palette.notes,
            layers.CONTEXT: blend(palette.messages, palette.surface, 0.5).name(),
            LEFT_OUT: blend(palette.good, palette.surface, 0.2).name(),
            MESSAGES: palette.messages,
            OTHER_RESULTS: palette.results,
        }


def _lane_order(timeline: Timeline) -> Array:
    """What was reached for comes first, the newest on top; then what was only visible, or only carded."""
    spans, lanes, called = timeline.spans, timeline.lanes, timeline.call_rows >= 0
    reached, seen = np.full((2, len(timeline.ids)), _NEVER)
    staged, visible = spans.state == State.STAGED, spans.state == State.VISIBLE
    np.minimum.at(reached, spans.row[staged], spans.start[staged])
    np.minimum.at(reached, timeline.call_rows[called], timeline.calls.step[called])
    np.minimum.at(seen, spans.row[visible], spans.start[visible])
    tier = np.where(reached < _NEVER, 0, np.where(seen < _NEVER, 1, 2))
    return np.asarray(lanes[np.lexsort((-np.where(tier == 0, reached, seen)[lanes], tier[lanes]))])
