"""Choosing whose settings a page shows and changes: the global ones, or one project's."""

import os
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QTimer, Signal

from iris_core.base.home import Home
from iris_core.base.projects import PROJECT_FILE, project_labels, project_root, real_folder
from iris_core.base.text import plural, tr
from iris_core.config.entries import entries
from iris_core.config.settings import ProjectSettings
from iris_core.operations.projects import project_problems
from iris_core.sources.in_force import InForce
from iris_desktop.kit.controls import Choice, Segmented, button
from iris_desktop.kit.dialogs import folder_to_open
from iris_desktop.kit.labels import ElidedLabel, Label
from iris_desktop.kit.layout import column, row
from iris_desktop.kit.page import Page
from iris_desktop.kit.panels import Banner
from iris_desktop.pages.trust import review_trust
from iris_desktop.state import AppState
from iris_desktop.theme import GAP

_POLL_MS = 1000
_ANOTHER = "another"


@dataclass
class ChosenScope:
    """The same on every page."""

    root: Path | None = None
    shared: bool = True


class ScopeBar(Page):
    changed = Signal()
    """Another scope was chosen, or its settings have changed."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._chosen = state.kept(ChosenScope)
        self._in_force: InForce | None = None
        self._announced = self.home
        self._options: dict[str, str] = {}
        self.project = Choice(tr("Scope"), {})
        self.project.chosen.connect(self._pick)
        self.audience = Segmented(tr("For whom"), {"shared": tr("Shared"), "private": tr("Private")})
        self.audience.chosen.connect(lambda who: self.choose(self._chosen.root, shared=who == "shared"))
        self._where = ElidedLabel("", "caption", "neutral")
        self._problem = Banner("", "bad")
        self._waiting = Banner("", "warn", button(tr("Review…"), self._review, "quiet"))
        line = row(Label(tr("Scope")), self.project, self.audience, self._where, grow=self._where)
        self.setLayout(column(line, self._problem, self._waiting, spacing=GAP))
        for part in (self.audience, self._problem, self._waiting):
            part.hide()
        poll = QTimer(self, interval=_POLL_MS)
        poll.start()
        self.watch(state.config_changed, poll.timeout)

    @property
    def home(self) -> Home:
        root = self._chosen.root
        return self.state.home.within(root, shared=self._chosen.shared) if root else self.state.home

    @property
    def settings(self) -> ProjectSettings:
        """The scope's own. Of a shared file, only what is trusted."""
        root, config = self._chosen.root, self.state.config
        if not root or not self._chosen.shared:
            return (config.private(root) if root else config).iris
        own = self._in_force.files.get(root) if self._in_force else None
        return own.granted.iris if own else ProjectSettings()

    def choose(self, root: Path | None, *, shared: bool) -> None:
        self._chosen.root, self._chosen.shared = root, shared
        self.refresh()

    def refresh(self) -> None:
        root, shared = self._chosen.root, self._chosen.shared
        if not self.project.view().isVisible():
            self._list_projects()
        self.audience.setVisible(bool(root))
        self.audience.set_value("shared" if shared else "private")
        self._where.setText(self._caption())
        if self._announced != self.home:
            self._announced = self.home
            self.changed.emit()
        if not root:
            self._in_force = None
            self._problem.set("")
            self._waiting.set("")
        elif not self._is_current():
            self.spawn_alone(self.read)

    def _is_current(self) -> bool:
        known = self._in_force
        is_same = known and known.folder == self._chosen.root and known.config is self.state.config
        return bool(known and is_same and not known.is_outdated)

    async def read(self) -> None:
        state, root = self.state, self._chosen.root
        if not root:
            return
        self._in_force = in_force = await state.in_thread(InForce.read, state.home, state.config, root)
        problems = await state.in_thread(project_problems, in_force)
        self._problem.set("\n".join(problems[:2]))
        self._waiting.set(
            tr("Parts of this project's .iris.yaml wait for your trust.") if in_force.waiting else ""
        )
        self.changed.emit()
        self.invalidate()

    def _caption(self) -> str:
        if root := self._chosen.root:
            text = (
                tr("In {path}, to commit for your team")
                if self._chosen.shared
                else tr("In your config.yaml, for {root} alone")
            )
            return text.format(path=root / PROJECT_FILE, root=root)
        count = sum(bool(entries(project.iris)) for project in self.state.config.projects.values())
        text = plural(
            "{count} project has private servers too", "{count:,} projects have private servers too", count
        )
        return text if count else ""

    def _list_projects(self) -> None:
        state, chosen = self.state, str(self._chosen.root or "")
        used = (row.project for row in state.sessions.values() if not row.imported)
        known = dict.fromkeys((*used, *(str(real_folder(root)) for root in state.config.projects)))
        roots = dict.fromkeys(filter(None, (*filter(os.path.isdir, filter(os.path.isabs, known)), chosen)))
        options = {"": tr("All projects"), **project_labels(roots), _ANOTHER: tr("Another folder…")}
        if options != self._options:
            self._options = options
            self.project.set_options(options)
        self.project.set_value(chosen)

    def _pick(self, value: str) -> None:
        if value == _ANOTHER:
            self.spawn(self._browse())
        else:
            self.choose(Path(value) if value else None, shared=self._chosen.shared)

    async def _browse(self) -> None:
        folder = await folder_to_open(self, tr("Choose a project"))
        self.choose(project_root(folder) if folder else self._chosen.root, shared=self._chosen.shared)

    def _review(self) -> None:
        if self._chosen.root:
            self.spawn(review_trust(self.state, self, self._chosen.root))


class ScopedPage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.scope = ScopeBar(state)
