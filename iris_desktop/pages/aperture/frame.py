"""From steps to the pixels of a view, for the stretch that is in sight."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from iris_desktop.kit.plot_items import Array
from iris_desktop.pages.aperture.series import Series


@dataclass(frozen=True)
class Frame:
    series: Series
    axis: str
    low: float
    high: float
    width: float

    @property
    def edges(self) -> Array:
        return self.series.edges[self.axis]

    @cached_property
    def places(self) -> slice:
        """The steps in sight."""
        count = len(self.edges) - 1
        first = min(max(int(np.searchsorted(self.edges, self.low, "right")) - 1, 0), count - 1)
        return slice(first, min(max(int(np.searchsorted(self.edges, self.high)), first + 1), count))

    @property
    def cell(self) -> float:
        """The mean width of a step."""
        return self.width / int(self.places.stop - self.places.start)

    def x(self, values: Array) -> Array:
        return np.asarray(np.clip((values - self.low) * (self.width / (self.high - self.low)), 0, self.width))

    def starts(self, steps: Array) -> Array:
        return self.x(self.edges[np.searchsorted(self.series.timeline.steps.step, steps)])

    def middles(self, places: Array) -> Array:
        """On the axis."""
        return np.asarray((self.edges[places] + self.edges[places + 1]) / 2)

    def centres(self, steps: Array) -> Array:
        """Of those of the rising `steps` that are in sight."""
        numbers = self.series.timeline.steps.step
        first, last = numbers[self.places.start], numbers[self.places.stop - 1]
        x = self.x(
            self.middles(np.searchsorted(numbers, steps[slice(*np.searchsorted(steps, (first, last + 1)))]))
        )
        return x[(x > 0) & (x < self.width)]

    def place_at(self, value: float) -> int:
        return min(max(int(np.searchsorted(self.edges, value, "right")) - 1, 0), len(self.edges) - 2)
