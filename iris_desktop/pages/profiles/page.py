"""The Profiles page: edit a draft in the matrix, preview it as a plan, and apply it."""

import asyncio
from dataclasses import dataclass, field

from PySide6.QtWidgets import QStackedWidget

from iris_core.base.errors import IrisError
from iris_core.base.text import plural, tr
from iris_core.config.profiles import GLOBAL
from iris_core.operations.profiles import tighten, undo_apply
from iris_core.profiles.applier import Applier
from iris_core.profiles.changes import Change, changed, same
from iris_core.profiles.inventory import ModeInventory, journal_mark, read_inventory
from iris_core.profiles.matrix import Matrix
from iris_core.profiles.mode import mode_title
from iris_core.profiles.planner import Plan, plan
from iris_core.profiles.probe import probe
from iris_desktop.kit.controls import button, search_field
from iris_desktop.kit.dialogs import confirm
from iris_desktop.kit.labels import ElidedLabel, Label, set_tone
from iris_desktop.kit.latest import Latest
from iris_desktop.kit.layout import boxed, clear, column, row, split, stacked
from iris_desktop.kit.panels import Banner, Card, EmptyState
from iris_desktop.pages.profiles.behind import BehindCard
from iris_desktop.pages.profiles.grid import Grid
from iris_desktop.pages.profiles.inspector import Inspector
from iris_desktop.pages.profiles.review import Proposal, lines, review
from iris_desktop.pages.scope_bar import ScopedPage
from iris_desktop.state import AppState
from iris_desktop.theme import MARGIN, PAD, Tone


@dataclass
class Draft:
    """The changes that are not yet applied, and where the user is in the matrix."""

    by_scope: dict[str, dict[object, Change]] = field(default_factory=dict)
    scope: str = ""
    recipe: str = ""
    layer: str = GLOBAL
    expanded: set[str] = field(default_factory=set)
    probing: asyncio.Future[None] | None = None

    @property
    def changes(self) -> dict[object, Change]:
        return self.by_scope.setdefault(self.scope, {})


class ProfilesPage(ScopedPage):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.inventory: ModeInventory | None = None
        self.grid: Grid | None = None
        self._draft = state.kept(Draft)
        self.scope.changed.connect(self._outdate)
        self._outdated, self._mark = True, 0
        self._has_probed = False
        self._judging = Latest(self, plan, self._show_verdict)
        self._probe_problem = ""

        self.search = search_field(tr("Filter capabilities"))
        self.search.setFixedWidth(200)
        self.search.textChanged.connect(lambda text: self.grid and self.grid.search(text))
        self._grid_slot = column()
        self._source = ElidedLabel("", "caption", "neutral")
        matrix = Card(tr("What each mode may use"), self.search)
        legend = tr(
            "Filled: set here    ← from Global    ↑ from its family    ↗ from another scope"
            "    – not in this mode"
        )
        matrix.add(
            self._grid_slot,
            Label(legend, "caption", "neutral", wrap=True),
            self._source,
            grow=self._grid_slot,
        )
        self.behind = BehindCard(lambda sessions: self.spawn(self._tighten(sessions)))
        self.inspector = Inspector()
        self.inspector.changed.connect(self._edit)
        left = boxed(column(matrix, self.behind, spacing=PAD, grow=matrix))
        panes = split("profiles", (left, 665), (self.inspector, 325))

        self.summary = ElidedLabel("", tone="neutral")
        self._undo = button(tr("Undo last apply"), self.starter(self._undo_apply), "quiet")
        self._discard = button(tr("Discard"), self._discard_draft)
        self._preview = button(tr("Preview and apply…"), self.starter(self._review), "primary")
        bar = row(self.summary, self._undo, self._discard, self._preview, grow=self.summary)
        self.faults = Banner("", "warn")
        self._content = boxed(column(self.faults, panes, bar, spacing=PAD, grow=panes))
        self.faults.hide()
        self._empty = EmptyState("shield", tr("Reading what each mode has…"))
        self._stack = stacked(QStackedWidget(), self._empty, self._content)
        self.setLayout(column(self.scope, self._stack, spacing=PAD, margin=MARGIN, grow=self._stack))
        state.config_changed.connect(self._outdate)
        self.watch(state.status_changed, state.sessions_changed)

    def refresh(self) -> None:
        self.behind.show_sessions(self.state.running.values())
        self.spawn_alone(self._load)

    def _outdate(self) -> None:
        self._outdated = True
        self.invalidate()

    async def _load(self) -> None:
        state = self.state
        try:
            mark = await state.in_thread(journal_mark, state.home)
            if self._outdated or mark != self._mark:
                self._outdated, self._mark = False, mark
                home = self.scope.home
                undoable = await state.in_thread(Applier(home).undoable)
                self.inventory = await state.in_thread(read_inventory, home)
                self._draft.scope = home.scope_id
                self._undo.setVisible(bool(undoable))
                self._show()
        except IrisError as error:
            self.inventory, self._outdated = None, True
            self._empty.set(tr("The Profiles cannot be shown"), error.message)
            self._stack.setCurrentWidget(self._empty)
        if self.inventory and self.inventory.needs_probe and not self._has_probed:
            self._has_probed = True
            self.spawn(self._probe())

    async def _probe(self) -> None:
        draft = self._draft
        draft.probing = draft.probing or asyncio.ensure_future(self.state.in_thread(probe, self.state.home))
        try:
            await asyncio.shield(draft.probing)
        except IrisError as error:
            self._probe_problem = error.message
        self._outdate()

    def _show(self) -> None:
        inventory, draft = self.inventory, self._draft
        if not inventory:
            return
        applied = inventory.config.capabilities
        draft.by_scope[draft.scope] = {
            key: c for key, c in draft.changes.items() if not same(c.value, c.current(applied))
        }
        matrix = Matrix(inventory, changed(applied, draft.changes.values()))
        self._source.show_text(self._provenance(inventory))
        if not matrix.families:
            self._empty.set(tr("No mode is known yet"), self._source.text())
            self._stack.setCurrentWidget(self._empty)
            return
        self._stack.setCurrentWidget(self._content)
        grid = self.grid if self.grid and self.grid.matrix.layers == matrix.layers else self._new_grid(matrix)
        grid.show_matrix(matrix, {(change.recipe, change.layer) for change in draft.changes.values()})
        draft.recipe = draft.recipe or matrix.families[0].id
        grid.select(draft.recipe)
        self.inspector.show_cell(matrix, draft.recipe, draft.layer)
        for control in (self._discard, self._preview):
            control.setEnabled(bool(draft.changes))
        self._judging.request(inventory, list(draft.changes.values()))

    def _provenance(self, inventory: ModeInventory) -> str:
        if inventory.needs_probe:
            return self._probe_problem or tr(
                "Starting the bundled harness once, to list the tools of its modes…"
            )
        probed = [mode_title(name) for name, mode in inventory.modes.items() if mode.origin == "probe"]
        text = tr("From the bundled harness until you run a session: {modes}")
        return text.format(modes=", ".join(probed)) if probed else ""

    def _new_grid(self, matrix: Matrix) -> Grid:
        draft = self._draft
        draft.layer = draft.layer if draft.layer in matrix.layers else GLOBAL
        clear(self._grid_slot)
        self.grid = Grid(matrix, draft.layer, draft.expanded)
        self.grid.search(self.search.text())
        self.grid.moved.connect(self._follow)
        self.grid.toggled.connect(self._toggle)
        self._grid_slot.addWidget(self.grid)
        return self.grid

    def _follow(self) -> None:
        if self.grid and (current := self.grid.current()):
            self._draft.recipe, self._draft.layer = current.id, self.grid.layer
            self.inspector.show_cell(self.grid.matrix, current.id, self.grid.layer)

    def _toggle(self) -> None:
        if self.grid and self.grid.current() and self.grid.matrix.recipe(self._draft.recipe).manageable:
            self._edit(self.grid.matrix.toggled(self._draft.recipe, self._draft.layer))

    def _edit(self, change: Change) -> None:
        self._draft.changes[change.key] = change
        self._show()

    def _discard_draft(self) -> None:
        self._draft.changes.clear()
        self._show()

    def _show_verdict(self, made: Plan) -> None:
        self.faults.set(lines(made.standing, 2))
        tone: Tone = "bad" if made.blockers else "accent" if made.operations else "neutral"
        text = tr("Denying a tool is no sandbox while a shell is allowed.")
        if made.blockers:
            text = tr("Blocked: {reason}").format(reason=made.blockers[0].text)
        elif made.operations:
            text = plural(
                "{count} change is not yet applied",
                "{count:,} changes are not yet applied",
                len(made.operations),
            )
        self.summary.setText(text)
        set_tone(self.summary, tone)

    async def _review(self) -> None:
        changes = list(self._draft.changes.values())
        if self.inventory and await review(
            self.state, self, tr("Preview"), {"": Proposal(self.inventory, lambda _: changes)}
        ):
            self._draft.changes.clear()
            self.state.notify(tr("Applied. New sessions start with it."))

    async def _undo_apply(self) -> None:
        home = self.scope.home
        text = lines(await self.state.in_thread(Applier(home).undoable))
        if await confirm(self, tr("Undo the last apply?"), text, tr("Undo")):
            await self.state.settings.run_in(home, undo_apply)
            self.state.notify(tr("The last apply is undone."))

    async def _tighten(self, sessions: list[str]) -> None:
        await self.state.in_thread(tighten, self.state.home, sessions)
        self.state.notify(tr("The new denials now hold there. No denial was lifted."))
