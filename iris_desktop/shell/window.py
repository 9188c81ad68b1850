"""The main window. Its whole content is built anew when the language, the theme or the home changes."""

import time
from functools import partial

from PySide6.QtCore import QByteArray, QEvent, QLibraryInfo, QLocale, QSize, Qt, QTimer, QTranslator, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence, QPaintEvent, QShortcut
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow

from iris_core.base.text import LANGUAGES, set_language
from iris_desktop.kit.layout import boxed, column, split
from iris_desktop.kit.page import Page
from iris_desktop.shell.header import SIDEBAR_WIDTH, Header
from iris_desktop.shell.navigation import PAGES
from iris_desktop.shell.notices import Notices
from iris_desktop.shell.sidebar import Sidebar
from iris_desktop.shell.tabs import Tabs
from iris_desktop.shell.toasts import Toasts
from iris_desktop.state import AppState
from iris_desktop.state.preferences import Preferences
from iris_desktop.theme import apply_theme, icon


class MainWindow(QMainWindow):
    painted = Signal()
    closed = Signal()
    quit_wanted = Signal()

    def __init__(self, app: QApplication, preferences: Preferences) -> None:
        super().__init__()
        self._app, self._preferences = app, preferences
        self._qt_words = QTranslator(self)
        self.first_paint: tuple[float, float] | None = None
        """The time of day and the CPU time."""
        self.setWindowTitle("Iris")
        self.setWindowIcon(icon("iris"))
        # The title bar is extra, and its height is unknown until the window is shown.
        self.resize((self.screen().availableSize() - QSize(0, 40)).boundedTo(QSize(1440, 900)))
        self.restoreGeometry(preferences.get("geometry", QByteArray()))
        # The control that asks for a new look is among those replaced, so its signal must end first.
        self._rebuilding = QTimer(self, singleShot=True, interval=0)
        self._rebuilding.timeout.connect(self._build)
        preferences.look_changed.connect(self._rebuilding.start)
        app.styleHints().colorSchemeChanged.connect(self._system_theme_changed)
        self._add_shortcuts()

    def present(self, state: AppState) -> None:
        self.state = state
        self._build()

    def clear(self) -> None:
        """Takes the content down, and notes its layout."""
        self._rebuilding.stop()
        if content := self.takeCentralWidget():
            self._preferences.remember_splitters(content)
            for page in content.findChildren(Page):
                page.dispose()
            content.deleteLater()

    def come_forward(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()

    def remember_layout(self) -> None:
        self._preferences.set("geometry", self.saveGeometry())
        self._preferences.remember_splitters(self)
        self._preferences.save()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.first_paint:
            self.first_paint = (time.time(), time.process_time())
            self.painted.emit()

    def changeEvent(self, event: QEvent) -> None:
        # PySide's Linux build hears of no logout, and Qt ends the process when the display goes.
        if event.type() == QEvent.Type.ActivationChange and not self.isActiveWindow():
            self.remember_layout()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.remember_layout()
        self.closed.emit()

    def _build(self) -> None:
        self.clear()
        self._apply_language()
        apply_theme(self._app, self._preferences.get("theme", "system"))
        self.header = Header(self.state)
        self.toasts = Toasts(self.header.words)
        self.state.noticed.connect(self.toasts.add)
        self.sidebar = Sidebar(self.state)
        self.notices = Notices(self.state)
        self.tabs = Tabs(self.state, self.notices)
        self.sidebar.tree.opened.connect(self.tabs.show_session)
        body = split("window", (self.sidebar, SIDEBAR_WIDTH), (self.tabs, 1000))
        body.setHandleWidth(1)
        body.setStretchFactor(1, 1)
        content = boxed(column(self.header, body, self.toasts, spacing=0, grow=body))
        self._preferences.restore_splitters(content)
        self.setCentralWidget(content)
        # No control starts with the focus ring; the first Tab gives it to one.
        content.setFocus()

    def _apply_language(self) -> None:
        code = self._preferences.get("language", "system")
        if code not in LANGUAGES:
            code = "zh_CN" if QLocale.system().uiLanguages()[0].startswith("zh") else "en"
        set_language(code)
        self._app.removeTranslator(self._qt_words)
        if self._qt_words.load(
            f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        ):
            self._app.installTranslator(self._qt_words)

    def _system_theme_changed(self) -> None:
        self._rebuilding.start()

    def _add_shortcuts(self) -> None:
        keys = QKeySequence.StandardKey
        actions = {
            **{f"Ctrl+{n}": partial(self._go, name) for n, name in enumerate(PAGES[:9], 1)},
            "Ctrl+,": partial(self._go, "settings"),
            "Ctrl+W": self.close,
            "Ctrl+Q": self.quit_wanted.emit,
        }
        for key, action in actions.items():
            QShortcut(QKeySequence(key), self).activated.connect(action)
        QShortcut(keys.Find, self).activated.connect(self._find)

    def _go(self, page: str) -> None:
        self.state.navigate(page)

    def _find(self) -> None:
        fields = (
            *self.tabs.findChildren(QLineEdit, "search"),
            *self.sidebar.findChildren(QLineEdit, "search"),
        )
        if field := next((field for field in fields if field.isVisible()), None):
            field.setFocus()
            field.selectAll()
