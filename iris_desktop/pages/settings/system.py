"""How Iris sits in the desktop: the tray, its notifications, the application menu and login."""

from functools import partial

from PySide6.QtWidgets import QSystemTrayIcon

from iris_core.base.text import tr
from iris_desktop.kit.controls import Switch
from iris_desktop.pages.settings.section import Section
from iris_desktop.state import AppState, shortcuts


def startup(state: AppState) -> Section:
    section = Section(state, tr("Starting Iris"))

    async def change(place: shortcuts.Place, control: Switch) -> None:
        try:
            if control.isChecked():
                await state.in_thread(shortcuts.add, state.home, place)
            else:
                await state.in_thread(shortcuts.remove, place)
        finally:
            control.setChecked(shortcuts.is_added(place))

    def add(place: shortcuts.Place, name: str) -> None:
        control = Switch(name, shortcuts.is_added(place))
        control.clicked.connect(lambda: section.spawn(change(place, control)))
        section.add_row(name, str(shortcuts.location(place)), control)

    add("menu", tr("Show in the application menu"))
    add("login", tr("Start at login"))
    # The demo touches none of the user's files.
    section.card.setEnabled(not state.demo)
    return section


def tray(state: AppState) -> Section:
    section = Section(state, tr("Tray and notifications"))
    available = QSystemTrayIcon.isSystemTrayAvailable()
    closing = (
        tr("Closing the window leaves Iris in the tray.") if available else tr("This desktop has no tray.")
    )
    for key, name, hint in (
        ("tray", tr("Stay in the tray"), closing),
        ("notify/waiting", tr("Notify when an agent waits for you"), ""),
        ("notify/server", tr("Notify when a server fails"), ""),
        ("notify/budget", tr("Notify when spending nears or passes a budget"), ""),
    ):
        control = Switch(name, state.preferences.is_on(key))
        control.clicked.connect(partial(state.preferences.switch, key))
        section.add_row(name, hint, control)
    section.card.setEnabled(available)
    return section
