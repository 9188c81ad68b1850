"""Waiting while the operator signs in to a server, in their browser."""

from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from shiboken6 import isValid

from iris_core.base.errors import IrisError
from iris_core.base.text import tr
from iris_core.config.providers import McpServer
from iris_core.operations import providers
from iris_core.protocol.ids import Id
from iris_desktop.kit.dialogs import WorkingDialog
from iris_desktop.kit.labels import Label
from iris_desktop.pages.scope_bar import ScopedPage


class SignInDialog(WorkingDialog):
    """It is accepted when the sign-in has worked."""

    def __init__(self, page: ScopedPage, key: str, server: McpServer) -> None:
        self.progress = Label(
            tr("Asking the server how to sign in…"), tone="neutral", wrap=True, selectable=True
        )
        title = tr("Sign in to {name}").format(name=Id(key).name)
        super().__init__(page, title, tr("Open the page again"), self.progress)
        self.ok.setEnabled(False)
        self._url = ""
        self.start(partial(self._sign_in, page, key, server))

    def accept(self) -> None:
        QDesktopServices.openUrl(QUrl(self._url))

    async def _sign_in(self, page: ScopedPage, key: str, server: McpServer) -> None:
        tasks = page.state.tasks
        try:
            await tasks.cancellable(
                partial(providers.sign_in, page.scope.home, key, server, tasks.on_ui(self._browse))
            )
        except IrisError:
            self.progress.hide()
            self.ok.hide()
            raise
        super().accept()

    def _browse(self, url: str) -> None:
        if isValid(self) and self.isVisible():
            self._url = url
            self.progress.setText(
                tr("Finish in your browser. If it did not open, go to {url}").format(url=url)
            )
            self.ok.setEnabled(True)
            self.accept()
