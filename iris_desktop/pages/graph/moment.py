"""The graph at one step."""

import math
from dataclasses import dataclass

import numpy as np

from iris_core.insight.states import State
from iris_core.insight.timeline import Timeline
from iris_core.protocol.events import Availability, Signed
from iris_desktop.kit.plot_items import Array
from iris_desktop.pages.graph.network import Network

MAX_SUBAGENTS = 8


@dataclass(frozen=True)
class Subagent:
    visible: int
    groups: frozenset[str]
    """Those of which it sees something."""


class Moment:
    """What each capability and each group is at one step."""

    def __init__(self, network: Network, step: int, children: tuple[Timeline, ...]) -> None:
        self.network, self.step = network, step
        timeline = network.timeline
        self.snapshot = snapshot = timeline.at(step)

        def by_group(values: Array) -> Array:
            return np.bincount(network.group_of, values, len(network.groups))

        self.count = by_group(snapshot.state != State.ABSENT)
        self.visible = by_group(snapshot.state >= State.VISIBLE)
        self.state = np.zeros(len(network.groups), np.int64)
        """Of each group's most open member."""
        np.maximum.at(self.state, network.group_of, snapshot.state)
        self.size = by_group(snapshot.size)
        defined, signed = snapshot.state >= State.VISIBLE, timeline.latest(Signed, step) or Signed()
        defined[[timeline.rows[name] for name in signed.ids if name in timeline.rows]] = False
        self.sent = by_group(snapshot.size * defined)
        availability = timeline.latest(Availability, step)
        self.down = frozenset(availability.down if availability else ())
        # A subagent works between its parent's requests.
        following = timeline.steps.place(step) + 1
        until = timeline.steps.time[following] if following < len(timeline.steps) else math.inf
        self.subagents = {child.session.id: _subagent(child, until) for child in children}


def _subagent(timeline: Timeline, until: float) -> Subagent | None:
    taken = int(np.searchsorted(timeline.steps.time, until))
    if not taken:
        return None
    snapshot = timeline.at(int(timeline.steps.step[taken - 1]))
    seen = snapshot.group[snapshot.state >= State.VISIBLE]
    return Subagent(len(seen), frozenset(timeline.groups[g] for g in set(seen.tolist())))
