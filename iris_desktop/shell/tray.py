"""The icon in the system's tray: the switch, today's cost, the sessions at work, and notifications."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMenu, QSystemTrayIcon

from iris_core.base.projects import folder_key
from iris_core.base.text import plural, tr
from iris_desktop.kit.controls import literal
from iris_desktop.kit.wording import title_of
from iris_desktop.shell.alerts import Alert, current_alerts
from iris_desktop.state import AppState
from iris_desktop.state.spend import Spend
from iris_desktop.theme import icon

_REFRESH_MS = 300
_MOST_SESSIONS = 8
_TITLE_CHARS = 60
_BUDGET_ALERTS, _ALERTS_KEPT = "budget-alerts", 1000

Entry = tuple[str, Callable[[], object] | None] | None
"""A line of the menu and what it does; `None` is a separator."""


class Tray(QObject):
    window_wanted = Signal()
    quit_wanted = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state, self.menu = state, QMenu()
        self.icon = QSystemTrayIcon(icon("iris"), self)
        self.icon.setContextMenu(self.menu)
        self.icon.activated.connect(self._activated)
        self.icon.messageClicked.connect(self._follow_alert)
        self._entries: list[Entry] = []
        self._alerted: set[tuple[str, str]] = set()
        self._last_alert: Alert | None = None
        self._soon = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._soon.timeout.connect(self._refresh)
        for signal in (
            state.config_changed,
            state.status_changed,
            state.preferences.changed,
            state.kept(Spend).changed,
        ):
            signal.connect(self._invalidate)
        self._refresh()

    @property
    def keeps_running(self) -> bool:
        """Whether the window may close and leave Iris within reach."""
        return self.icon.isVisible() and QSystemTrayIcon.isSystemTrayAvailable()

    def say_still_running(self) -> None:
        if self.state.preferences.is_on("explain-tray"):
            self.state.preferences.switch("explain-tray", False)
            self._last_alert = None
            self.icon.showMessage(tr("Iris is still in the tray"), tr("Quit it from the icon's menu."))

    def close(self) -> None:
        self._soon.stop()
        self.icon.hide()
        self.menu.deleteLater()
        self.deleteLater()

    def _invalidate(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def _refresh(self) -> None:
        # Qt adds a visible icon to a tray that starts later, as one may at login.
        self.icon.setVisible(self.state.preferences.is_on("tray"))
        if self.state.ready and self.icon.isVisible():
            self._fill_menu()
            self._give_alerts()

    def _fill_menu(self) -> None:
        state, enabled = self.state, self.state.config.iris.enabled
        working = [session.id for session in state.running.values() if session.busy and not session.parent]
        summary = plural("{count} session at work", "{count:,} sessions at work", len(working))
        cost = _todays_cost(state)
        entries: list[Entry] = [
            (tr("Open Iris"), self.window_wanted.emit),
            (
                tr("Disable Iris") if enabled else tr("Enable Iris"),
                partial(state.settings.set, ("iris", "enabled"), not enabled),
            ),
            None,
            *([(cost, partial(self._open, "overview"))] if cost else []),
            (summary if working else tr("No session is at work"), None),
            *(
                (_title(state, name), partial(self._open, "aperture", name))
                for name in working[:_MOST_SESSIONS]
            ),
            None,
            (tr("Quit"), self.quit_wanted.emit),
        ]
        before, self._entries = self._entries, entries
        # Some trays close a menu that changes while it is open.
        if [entry and entry[0] for entry in entries] == [entry and entry[0] for entry in before]:
            return
        self.menu.clear()
        for place, entry in enumerate(entries):
            action = self.menu.addAction(literal(entry[0])) if entry else self.menu.addSeparator()
            action.setEnabled(bool(entry and entry[1]))
            action.triggered.connect(partial(self._choose, place))
        mode = QIcon.Mode.Normal if enabled else QIcon.Mode.Disabled
        self.icon.setIcon(icon("iris").pixmap(64, mode))
        self.icon.setToolTip(
            " · ".join(filter(None, (tr("Iris is on") if enabled else tr("Iris is off"), cost, summary)))
        )

    def _choose(self, place: int) -> None:
        if (entry := self._entries[place]) and entry[1]:
            entry[1]()

    def _give_alerts(self) -> None:
        alerts = {(alert.kind, alert.subject): alert for alert in current_alerts(self.state)}
        for key, alert in alerts.items():
            is_in_view = alert.kind != "budget" and QApplication.activeWindow() is not None
            if (
                key not in self._alerted
                and not is_in_view
                and self.state.preferences.is_on(f"notify/{alert.kind}")
                and self._is_news(alert)
            ):
                self._last_alert = alert
                self.icon.showMessage(alert.title, alert.text)
        self._alerted = set(alerts)

    def _is_news(self, alert: Alert) -> bool:
        """A budget's alert is given once in its period, however often Iris is started."""
        if alert.kind != "budget":
            return True
        preferences = self.state.preferences
        given, mark = preferences.get(_BUDGET_ALERTS, "").split(), folder_key(alert.subject)
        if mark not in given and QSystemTrayIcon.isSystemTrayAvailable():
            preferences.set(_BUDGET_ALERTS, " ".join([*given, mark][-_ALERTS_KEPT:]))
            preferences.save()
        return mark not in given

    def _activated(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self.window_wanted.emit()

    def _follow_alert(self) -> None:
        if alert := self._last_alert:
            self._open(alert.page, alert.session)

    def _open(self, page: str, session: str | None = None) -> None:
        self.state.navigate(page, session)
        self.window_wanted.emit()


def _todays_cost(state: AppState) -> str:
    if not (standing := state.kept(Spend).standing):
        return ""
    from iris_core.insight.money import money

    text = tr("Today: {amount}") if standing.is_whole else tr("Today: {amount}, and a model with no price")
    return text.format(amount=money(standing.today, state.config.iris.currency))


def _title(state: AppState, session: str) -> str:
    return " ".join(title_of(state, session).split())[:_TITLE_CHARS]
