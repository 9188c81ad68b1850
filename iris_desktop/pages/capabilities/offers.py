"""What the operator can do with a capability or a group now, and what is still to take effect."""

from collections.abc import Iterable, Iterator

import numpy as np
from PySide6.QtWidgets import QMenu

from iris_core.base.text import tr
from iris_core.config.entries import entries
from iris_core.config.profiles import GLOBAL
from iris_core.insight.actions import Action
from iris_core.insight.states import State
from iris_core.insight.timeline import Snapshot, Timeline
from iris_core.insight.why import why
from iris_core.sources.in_force import InForce
from iris_desktop.kit.controls import literal
from iris_desktop.kit.page import Page
from iris_desktop.pages.actions import carry_out
from iris_desktop.state import AppState


def actions_for(state: AppState, name: str) -> Iterator[Action]:
    """They act on the session as it is now, whichever step is selected."""
    timeline, pinned = state.timeline, name in state.config.iris.pinned
    if pinned:
        yield Action("unpin", name)
    if not timeline or not ((known := timeline.capability(name, timeline.last)) or name in timeline.groups):
        return
    coming, mode = timeline.at(timeline.last + 1), timeline.session.mode or GLOBAL
    states = _states_of(timeline, coming, name)
    in_force = InForce.read(state.home, state.config, timeline.session.root)
    if states.max() >= State.HIDDEN:
        hidden = np.isin(states, (State.HIDDEN, State.CARDED)).any()
        if state.live and hidden and name not in state.live.requested:
            yield Action("reveal", name)
        if not pinned:
            yield Action("pin", name)
        if state.live:
            yield Action("deny-session", name)
        yield Action("deny", name, mode)
    elif states.max() == State.DENIED:
        answer = why(timeline, name, timeline.last + 1, live=bool(state.live), settings=in_force)
        # A denial that was undone, or is the session's own, has no setting to change.
        if answer.reason != "denied" or answer.mend:
            yield Action("allow", name, mode)
    if _was_called(timeline, name):
        yield Action("calls", name)
    source = (known and known.group) or name
    if entry := entries(in_force.settings).get(source):
        yield Action("switch-off" if entry.enabled else "switch-on", source)


def pending(state: AppState) -> dict[str, str]:
    """By id: what the operator has done to the selected session, and its latest request does not show."""
    timeline, live = state.timeline, state.live
    if not timeline or not live:
        return {}
    sent, coming = timeline.at(timeline.last), timeline.at(timeline.last + 1)
    found: dict[str, str] = {}
    for names, text in (
        (state.config.iris.pinned, tr("Pending: pinned, and revealed at the next turn.")),
        (live.requested, tr("Pending: revealed at the next step.")),
    ):
        for name in names if live.enabled else ():
            states = _states_of(timeline, sent, name)
            if ((states >= State.HIDDEN) & (states < State.VISIBLE)).any():
                found[name] = text
    texts = {
        State.DENIED: tr("Pending: denied, and gone from the next request."),
        State.OFF: tr("Pending: switched off, and gone from the next request."),
    }
    changed = (coming.state != sent.state) & (np.minimum(coming.state, sent.state) < State.HIDDEN)
    for row in np.flatnonzero(changed & (coming.state > State.ABSENT) & (sent.state > State.ABSENT)).tolist():
        text = texts.get(coming.state[row]) or tr("Pending: available again at the next step.")
        # Of a whole server, the hub and what the model had are enough.
        whole = (changed | (coming.group != coming.group[row])).all()
        if whole:
            found[timeline.groups[coming.group[row]]] = text
        if not whole or sent.state[row] >= State.VISIBLE:
            found[timeline.ids[row]] = text
    return found


def fill_menu(menu: QMenu, page: Page, actions: Iterable[Action]) -> None:

    menu.clear()
    for action in actions:
        menu.addAction(literal(action.label), page.starter(carry_out, page, action))


def _was_called(timeline: Timeline, name: str) -> bool:
    """A capability, or any member of a group. A skill is loaded by the `skill` tool, whose call that is."""
    called = (timeline.capability(each, timeline.last) for each in timeline.calls.names)
    return any(each and each.kind != "skill" and name in (each.id, each.group) for each in called)


def _states_of(timeline: Timeline, snapshot: Snapshot, name: str) -> np.ndarray:
    """Of a capability, or of a group's members. A server that has yet to connect counts as hidden."""
    if name in timeline.rows:
        return snapshot.state[[timeline.rows[name]]]
    if name in timeline.groups:
        return np.where(snapshot.group == timeline.groups.index(name), snapshot.state, State.ABSENT)
    return np.array([State.HIDDEN if name in timeline.state_log.families else State.ABSENT])
