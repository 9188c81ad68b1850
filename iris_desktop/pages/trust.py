"""Showing what a project's file waits for, and trusting exactly that."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from iris_core.base.errors import ConfigError
from iris_core.base.projects import project_name
from iris_core.base.text import tr
from iris_core.insight.project import waiting_lines
from iris_core.operations.projects import read_in_force, scan_shared, trust_project
from iris_core.sources.in_force import InForce
from iris_desktop.kit.dialogs import Dialog, answered
from iris_desktop.kit.labels import Label
from iris_desktop.state import AppState


class TrustDialog(Dialog):
    def __init__(self, parent: QWidget, in_force: InForce) -> None:
        parts = ("\n".join([str(s.file.path), "", *waiting_lines(s)]) for s in in_force.waiting.values())
        self.changes = QPlainTextEdit("\n\n".join(parts), readOnly=True)
        self.changes.setAccessibleName(tr("What waits for your trust"))
        title = tr("Trust the settings of {project}?").format(project=project_name(in_force.root or ""))
        risk = tr(
            "Its denials hold already. What it runs will run as you, outside the harness's sandbox, and can"
            " read your files and keys. Any later change waits for you again."
        )
        about = Label(risk, tone="neutral", wrap=True)
        super().__init__(parent, title, tr("Trust"), about, self.changes, danger=True, grow=self.changes)
        self.resize(680, 480)


async def review_trust(state: AppState, parent: QWidget, folder: Path) -> None:
    """A file that changes while it is shown is shown again."""
    problem = ""
    while (in_force := await state.in_thread(read_in_force, state.home, folder)).waiting:
        dialog = TrustDialog(parent, in_force)
        dialog.error.set(problem)
        if not await answered(dialog):
            return
        try:
            await state.settings.run(trust_project, {f: s.revision for f, s in in_force.waiting.items()})
        except ConfigError as error:
            problem = error.message
        else:
            state.notify(tr("Trusted. New sessions start with it."))
            await list_shared_tools(state, folder)
            return


async def list_shared_tools(state: AppState, folder: Path) -> None:
    failed = await state.tasks.cancellable(partial(scan_shared, state.home, folder))
    state.config_changed.emit()
    if failed:
        state.notify(tr("Did not start: {names}").format(names=", ".join(failed)), "bad")
