"""What is worth interrupting the operator for."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from iris_core.base.text import tr
from iris_desktop.kit.wording import title_of
from iris_desktop.state import AppState
from iris_desktop.state.spend import Spend


class Alert(NamedTuple):
    kind: Literal["waiting", "server", "budget"]
    subject: str
    """An alert is given once, until this is no longer among the current ones."""
    title: str
    text: str
    """Iris's own words alone: Linux reads a notification's body as markup, though not its title."""
    page: str
    session: str | None = None


def current_alerts(state: AppState) -> Iterator[Alert]:
    for name, session in state.running.items():
        if session.now.state == "waiting":
            text = (
                tr("The agent needs your approval.")
                if session.now.asks == "approval"
                else tr("The agent has a question for you.")
            )
            yield Alert("waiting", f"{name} {session.now.since}", title_of(state, name), text, "calls", name)
    sources = state.status.sources if state.status else ()
    failed = {source.key for source in sources if source.state == "failed"}
    for key in sorted(failed.union(*(session.failing for session in state.running.values()))):
        title = tr("{name} has failed").format(name=key)
        yield Alert("server", key, title, tr("Open Iris to see its error."), "providers")
    for use in state.kept(Spend).warnings:
        yield Alert("budget", use.key, use.headline, use.text, "overview")
