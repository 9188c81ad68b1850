"""The graph's shape: a tree, from the agent through its groups to their members.

Each group is a row in one of two columns, so no edge crosses a node. The shape follows from the whole
session, so nothing moves as steps go by.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from iris_core.insight.states import State
from iris_core.insight.timeline import Timeline
from iris_core.protocol.ids import Id
from iris_desktop.kit.plot_items import Array

LINE = 15
_HUB_LINES, _BETWEEN, _WIDEST_GAP = 2, 3, 20


@dataclass(frozen=True, eq=False)
class Network:
    timeline: Timeline
    groups: tuple[str, ...]
    group_of: Array
    """By row."""
    members: list[Array]
    """The rows of each group, in the order in which they came to the model's notice."""
    seen: Array
    """By row: whether the model ever had it, or called it."""
    order: list[int]
    """The groups that the model had something of, by first use, and then the others by name."""

    @classmethod
    def of(cls, timeline: Timeline) -> Network:
        group_of = np.zeros(len(timeline.ids), np.int64)
        places = {name: place for place, name in enumerate(timeline.groups)}
        form_groups = np.array([places[form.group] for form in timeline.forms], np.int64)
        _, rows, states, forms = timeline.state_log.changes
        group_of[rows[states != State.ABSENT]] = form_groups[forms[states != State.ABSENT]]
        # A server that is declared, or down, has no member, yet is there to be seen.
        bare = (name for name in timeline.state_log.families if Id(name).is_server and name not in places)
        groups = (*timeline.groups, *bare)
        seen = np.zeros(len(group_of), bool)
        seen[rows[states >= State.STAGED]] = seen[timeline.call_rows[timeline.call_rows >= 0]] = True
        noticed = np.full(len(group_of), len(group_of))
        noticed[timeline.lanes] = np.arange(len(timeline.lanes))
        by_group = np.lexsort((noticed, group_of))
        members = np.split(by_group, np.searchsorted(group_of[by_group], np.arange(1, len(groups))))
        first = np.full(len(groups), len(group_of))
        np.minimum.at(first, group_of[seen], noticed[seen])
        order = sorted(range(len(groups)), key=lambda group: (first[group], groups[group]))
        return cls(timeline, groups, group_of, members[: len(groups)], seen, order)


@dataclass(frozen=True, eq=False)
class Branch:
    """A group with its members, or a subagent."""

    key: str
    group: int | None
    side: int
    """1 to the right of the agent, and -1 to its left."""
    top: int
    bottom: int
    named: Array
    """Rows that have a line each."""
    unnamed: Array
    """Rows that share the last line."""


def branches(
    network: Network,
    subagents: Sequence[str],
    expanded: Collection[str],
    singled_out: Sequence[int],
    height: int,
) -> list[Branch]:
    """Each goes to the column that is shorter so far. They stand further apart if `height` allows it."""
    has_line, none = network.seen.copy(), np.empty(0, np.int64)
    has_line[list(singled_out)] = True
    heights, placed = {1: 0, -1: 0}, []
    used = sum(bool(network.seen[rows].any()) for rows in network.members)
    groups: list[tuple[str, int | None]] = [(network.groups[group], group) for group in network.order]
    for key, group in (*groups[:used], *((session, None) for session in subagents), *groups[used:]):
        rows = none if group is None else network.members[group]
        named, unnamed = rows[has_line[rows]], rows[~has_line[rows]]
        if key in expanded or len(unnamed) == 1 or len(rows) <= _HUB_LINES:
            named, unnamed = np.append(named, unnamed), none
        side = min(heights, key=heights.__getitem__)
        top = heights[side]
        heights[side] += max(len(named) + bool(len(unnamed)), _HUB_LINES) * LINE + _BETWEEN
        placed.append(Branch(key, group, side, top, heights[side], named, unnamed))
    spare = min(max(height - max(heights.values()), 0) // (len(placed) // 2 + 2), _WIDEST_GAP)
    places = {side: count() for side in heights}
    shifts = (next(places[branch.side]) * spare for branch in placed)
    return [replace(b, top=b.top + by, bottom=b.bottom + by) for b, by in zip(placed, shifts, strict=True)]
