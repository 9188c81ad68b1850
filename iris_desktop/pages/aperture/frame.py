"""Where everything stands in one frame of the chart."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF

from iris_desktop.kit.chart import Array
from iris_desktop.pages.aperture.series import Series

LANE = 18
_MARKS, _AXIS, _LEGEND, _SCROLL_BAR = 20, 20, 36, 12
_AREA_SHARE = 0.56
_WIDE = 900


@dataclass(frozen=True)
class Frame:
    series: Series
    axis: str
    low: float
    high: float
    width: int
    height: int

    @cached_property
    def area(self) -> QRectF:
        gutter = min(max(self.width * 0.27, 150), 230) // 1
        free = self.height - _MARKS - _AXIS - self.legend.height()
        lanes = max(min(len(self.series.lanes), int(free * (1 - _AREA_SHARE) / LANE)), 1)
        return QRectF(gutter, 0, self.width - gutter - _SCROLL_BAR, free - lanes * LANE)

    @cached_property
    def ruler(self) -> QRectF:
        return QRectF(self.area.left(), self.area.bottom(), self.area.width(), _AXIS)

    @cached_property
    def marks(self) -> QRectF:
        return QRectF(self.area.left(), self.ruler.bottom(), self.area.width(), _MARKS)

    @cached_property
    def lanes(self) -> QRectF:
        top = self.marks.bottom()
        return QRectF(self.area.left(), top, self.area.width(), self.legend.top() - top)

    @cached_property
    def legend(self) -> QRectF:
        height = _LEGEND if self.width < _WIDE else _LEGEND - 12
        return QRectF(0, self.height - height, self.width, height)

    @property
    def lane_count(self) -> int:
        return round(self.lanes.height() / LANE)

    @property
    def edges(self) -> Array:
        return self.series.edges[self.axis]

    @cached_property
    def places(self) -> slice:
        """The steps in view."""
        first = max(int(np.searchsorted(self.edges, self.low, "right")) - 1, 0)
        return slice(
            first, min(max(int(np.searchsorted(self.edges, self.high)), first + 1), len(self.edges) - 1)
        )

    def x(self, values: Array) -> Array:
        """Not clipped to the plot."""
        return self.area.left() + (values - self.low) * (self.area.width() / (self.high - self.low))

    def clipped(self, x: Array) -> Array:
        return np.clip(x, self.area.left(), self.area.right())

    def value(self, x: float) -> float:
        return self.low + (x - self.area.left()) / self.area.width() * (self.high - self.low)

    def starts(self, steps: Array) -> Array:
        return self.x(self.edges[np.searchsorted(self.series.timeline.steps.step, steps)])

    def centres(self, steps: Array) -> Array:
        """Of those of the rising `steps` that are in view."""
        numbers = self.series.timeline.steps.step
        first, last = numbers[self.places.start], numbers[self.places.stop - 1]
        places = np.searchsorted(numbers, steps[slice(*np.searchsorted(steps, (first, last + 1)))])
        x = self.x((self.edges[places] + self.edges[places + 1]) / 2)
        return x[(x >= self.area.left()) & (x <= self.area.right())]

    def step_at(self, x: float) -> int:
        place = int(np.searchsorted(self.edges, self.value(x), "right")) - 1
        return int(self.series.timeline.steps.step[min(max(place, 0), len(self.edges) - 2)])

    @property
    def cell(self) -> float:
        """The mean width of a step."""
        return self.area.width() / (self.places.stop - self.places.start)
