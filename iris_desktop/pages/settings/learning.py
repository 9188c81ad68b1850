"""What each project's sessions start with, and why."""

from iris_core.base.projects import project_name
from iris_core.base.text import tr
from iris_core.insight.words import form_label, learned_words
from iris_core.journal.reader import JournalReader
from iris_core.journal.usage import starting_sets
from iris_core.protocol.events import Learned, LearnedTool
from iris_desktop.kit.labels import Label
from iris_desktop.kit.layout import divider
from iris_desktop.kit.table import Column, Table
from iris_desktop.pages.settings.section import Section
from iris_desktop.state import AppState

_Row = tuple[str, Learned, LearnedTool]
_LEAST_ROWS, _MOST_ROWS = 2, 8


class LearningSection(Section):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, tr("Starting sets"))
        self.switch(
            "learning.enabled",
            tr("Learn what each project needs"),
            tr("A tool that saves more than it costs is offered from a session's first step."),
        )
        self.number(
            "learning.dollars_per_hour",
            tr("Value of an hour's waiting"),
            tr("The higher it is, the more tools are worth having from the start."),
            tr("US dollars"),
        )
        columns: list[Column[_Row]] = [
            Column(tr("Project"), lambda row: project_name(row[0]), width=170, tip=lambda row: row[0]),
            Column(tr("Tool"), lambda row: row[2].id, mono=True),
            Column(tr("Given as"), lambda row: form_label(row[2].form), width=100),
            Column(
                tr("Sessions"),
                lambda row: row[2].sessions,
                lambda row: f"{row[2].sessions} / {row[1].sessions}",
                width=90,
                numeric=True,
            ),
        ]
        empty = tr(
            "Nothing yet. A project's set is reviewed at its first session after a pause of some hours."
        )
        self.table = Table(tr("Starting sets"), columns, lambda row: (row[0], row[2].id), empty=empty)
        self.reason = Label("", "caption", "neutral", wrap=True)
        self.card.add(divider(), self.table, self.reason)
        self.table.picked.connect(self._explain)
        self.follow("learning.enabled", self.table.setEnabled)
        self.watch(state.sessions_changed)

    def refresh(self) -> None:
        super().refresh()
        self.spawn(self._load())

    async def _load(self) -> None:
        def read() -> dict[str, Learned]:
            with JournalReader(self.state.home.journal) as journal:
                return starting_sets(journal)

        sets = await self.state.in_thread(read) if self.state.sessions else {}
        rows = [(project, learned, tool) for project, learned in sets.items() for tool in learned.tools]
        self.table.set_rows(rows)
        self.table.fit_height(_LEAST_ROWS, _MOST_ROWS)
        self._explain(self.table.current() or next(iter(rows), None))

    def _explain(self, row: _Row | None) -> None:
        self.reason.show_text(learned_words(row[2], row[1].sessions) if row else "")
