"""Names that the shell and several pages show."""

from iris_core.base.text import tr
from iris_core.protocol.ids import Id
from iris_desktop.state import AppState

LANGUAGE_NAMES = {"en": "English", "zh_CN": "中文"}


def policies() -> dict[str, tuple[str, str]]:
    """The name and the meaning of each."""
    return {
        "auto": (tr("Auto"), tr("Each mode gets the strategy that suits it. Minimal stays native.")),
        "preserve": (tr("Preserve"), tr("Iris only observes. Every request stays native.")),
        "adaptive": (tr("Adaptive"), tr("A small core of tools at first, and others when they are needed.")),
        "adaptive-code": (
            tr("Adaptive Code"),
            tr("The same, for the bindings that Code mode's programs call."),
        ),
        "adaptive-creator": (tr("Adaptive Creator"), tr("The same, for Creator mode and its plugin tools.")),
    }


def title_of(state: AppState, session: str) -> str:
    """The name that someone gave it, the harness's title while it runs or is kept, or else what it did."""
    from iris_core.insight.session_names import summary

    live, row = state.running.get(session) or state.subagents.get(session), state.sessions.get(session)
    title = (
        (live and live.title)
        or (row and row.title)
        or state.kept_titles.get(session)
        or summary(state.work.get(session, {}))
    )
    if title or session not in state.work:
        return title or tr("Session")
    return tr("No tool used")


def short_name(capability: str) -> str:
    """A server's tool without its server; any other id as it is."""

    return Id(capability).name if Id(capability).is_server_tool else capability
