"""How a state and a mark look, wherever they are drawn: each has its own shape as well as its colour."""

from iris_core.insight.states import State
from iris_core.insight.timeline import Mark
from iris_core.insight.words import state_label
from iris_desktop.kit.painting import Shape
from iris_desktop.theme import colors

_STATE_SHAPES: dict[int, Shape] = {
    State.ABSENT: "dash",
    State.DENIED: "cross",
    State.OFF: "dash",
    State.HIDDEN: "ring",
    State.CARDED: "square",
    State.STAGED: "diamond",
    State.VISIBLE: "dot",
    State.CALLED: "target",
}
_STATE_NAMES = {int(state): state.name.lower() for state in State}


def state_symbol(state: int) -> tuple[Shape, str]:
    return _STATE_SHAPES[state], colors().state(_STATE_NAMES[state])


def state_legend(*states: State) -> list[tuple[Shape, str, str]]:
    return [(*state_symbol(state), state_label(state)) for state in states]


def mark_symbols() -> dict[Mark, tuple[Shape, str]]:
    """The most telling first: where there is no room for all, these win."""
    palette = colors()
    return {
        "gap": ("dash", palette.warn),
        "operator": ("square", palette.text),
        "cacheBreak": ("bolt", palette.bad),
        "refusal": ("cross", palette.bad),
        "recovery": ("diamond", palette.warn),
        "activation": ("up", palette.good),
        "compaction": ("down", palette.muted),
        "search": ("ring", palette.accent),
    }
