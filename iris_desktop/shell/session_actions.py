"""What can be done with a session."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from iris_core.base.text import tr
from iris_core.insight import archive, tables
from iris_core.insight.sessions import delete_session, short_id
from iris_core.insight.timeline import Timeline
from iris_core.insight.words import stance_words
from iris_core.journal.writer import JournalWriter
from iris_core.operations import sessions
from iris_core.protocol.client import MAX_TITLE, Switch, Tighten
from iris_desktop.kit.controls import field
from iris_desktop.kit.dialogs import Dialog, answered, confirm, file_to_open
from iris_desktop.kit.exporting import export, export_table
from iris_desktop.kit.labels import Label
from iris_desktop.kit.page import Page
from iris_desktop.kit.wording import title_of
from iris_desktop.state import AppState


def fill_menu(menu: QMenu, page: Page) -> None:
    """For the selected session."""
    state, session, live = page.state, page.state.session or "", page.state.live
    recorded, on = session in state.sessions, bool(live and live.enabled)
    switch_text = tr("Disable Iris for this session") if on else tr("Enable Iris for this session")
    groups = (
        (
            (switch_text, bool(live), partial(switch, state, session)),
            (tr("Apply new denials now"), bool(live and live.behind), partial(tighten, page, session)),
        ),
        (
            (tr("Rename…"), recorded, partial(rename, page, session)),
            (tr("Export session…"), recorded, partial(export_session, page, session)),
            (tr("Export steps as CSV…"), recorded, partial(export_steps, page, session)),
            (tr("Import session…"), True, partial(import_file, page)),
        ),
        ((tr("Delete session…"), recorded and not live, partial(delete, page, session)),),
    )

    menu.clear()
    for group in groups:
        menu.addSeparator()
        for text, enabled, work in group:
            menu.addAction(text, page.starter(work)).setEnabled(enabled)


async def switch(state: AppState, session: str) -> None:
    wanted = not state.running[session].enabled
    status = await state.ask(Switch(session=session, enabled=wanted))
    for after in status.sessions:
        if after.id == session and after.enabled != wanted:
            message = tr("This session stays native: {reason}.")
            state.notify(message.format(reason=stance_words(after.reason)), "warn")


async def tighten(page: Page, session: str) -> None:
    text = tr(
        "This session loses what its Profile now denies. Nothing is given back, and its cache may break once."
    )
    if await confirm(page, tr("Apply new denials now?"), text, tr("Apply")):
        await page.state.ask(Tighten(session=session))
        page.state.notify(tr("The new denials are in force in this session."))


async def rename(page: Page, session: str) -> None:
    state = page.state
    if row := state.sessions.get(session):
        name = field(tr("Name"), title_of(state, session), row.title)
        name.setMaxLength(MAX_TITLE)
        hint = Label(tr("The name is kept in Iris's journal and in exports."), tone="neutral", wrap=True)
        if await answered(Dialog(page, tr("Rename the session"), tr("Save"), name, hint)):
            await state.in_thread(sessions.rename, state.home, session, name.text())
            state.journal_stale.set()


async def export_session(page: Page, session: str) -> None:
    async def content(_: object) -> bytes:
        return await _in_journal(page.state, lambda journal: archive.archive_of(journal, session))

    await export(page, tr("Export session"), short_id(session) + archive.SUFFIX, _archives(), content)


async def export_steps(page: Page, session: str) -> None:
    timeline = await _in_journal(page.state, lambda journal: Timeline.load(journal, session))
    await export_table(page, f"{short_id(session)}-steps", partial(tables.steps_table, timeline))


async def import_file(page: Page) -> None:
    if path := await file_to_open(page, tr("Import session"), _archives()):
        session = await _in_journal(page.state, lambda journal: archive.import_session(journal, path))
        page.state.navigate("aperture", session)


async def delete(page: Page, session: str) -> None:
    state = page.state
    text = tr("Iris's record of “{title}” and its subagents is deleted for good. The harness keeps its own.")
    if await confirm(
        page,
        tr("Delete this session?"),
        text.format(title=title_of(state, session)),
        tr("Delete"),
        danger=True,
    ):
        await _in_journal(state, lambda journal: delete_session(journal, session, state.running))


def _archives() -> str:
    return tr("Iris sessions") + " (*.json)"


async def _in_journal[T](state: AppState, work: Callable[[JournalWriter], T]) -> T:
    def run() -> T:
        with JournalWriter(state.home.journal, state.scrubber()) as journal:
            return work(journal)

    result = await state.in_thread(run)
    state.journal_stale.set()
    return result
