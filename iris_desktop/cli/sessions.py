"""`iris sessions` and `iris export`."""

import json
import sys
from dataclasses import fields, is_dataclass
from datetime import datetime
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING

import click
from pydantic.alias_generators import to_camel

from iris_core.base.errors import InputError
from iris_core.base.home import Home
from iris_core.config.scopes import load_config
from iris_core.insight.session_names import is_found, summary, work_of
from iris_core.insight.sessions import delete_session, find_session, short_id
from iris_core.journal.writer import JournalWriter
from iris_core.operations.bridge import running_sessions
from iris_core.operations.secrets import home_scrubber
from iris_desktop.cli.output import answer, json_option, print_json, print_table, wants_json
from iris_desktop.cli.parsing import PATH, LazyGroup, listing_group

if TYPE_CHECKING:
    from iris_core.insight.ledger import Ledger
    from iris_core.insight.timeline import Timeline

REPORTS = {
    "advice": ("session_reports.advice", "suggest changes, from recent sessions"),
    "calls": ("inspecting.calls", "list the calls, with their arguments, results, times and outcomes"),
    "contents": ("inspecting.keeping", "say whether contents are kept on disk; keep or delete them"),
    "ledger": ("session_reports.ledger", "show tokens, cost, the saving against native, and cache breaks"),
    "request": ("inspecting.request", "show one step's request as the model got it, or compare two"),
    "show": ("session_reports.show", "show a session and the state of its capabilities"),
    "step": ("session_reports.step", "show what the model saw at one step, and what changed"),
}
session_argument = click.argument("session", default="last")
_TABLES = ("steps", "ledger", "breaks", "capabilities", "searches")


_HELP = "List, inspect, import and delete sessions. A SESSION is an id, the start of one, or `last`."
sessions = listing_group(cls=LazyGroup, name="sessions", table=REPORTS, help=_HELP)


def open_journal() -> JournalWriter:
    """It is closed when the command ends."""
    home = Home.locate()
    return click.get_current_context().with_resource(JournalWriter(home.journal, home_scrubber(home)))


def plain(value: object) -> object:
    """The JSON form of dataclasses and rows, with the camelCase names of Iris's other JSON."""
    if is_dataclass(value):
        return {to_camel(field.name): plain(getattr(value, field.name)) for field in fields(value)}
    if hasattr(value, "_asdict"):
        return {to_camel(name): item for name, item in value._asdict().items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    return value.name.lower() if isinstance(value, Enum) else value


def ledger_of(timeline: Timeline, *, in_dollars: bool) -> Ledger:
    """What programs read is always in dollars."""
    from iris_core.insight.ledger import Ledger
    from iris_core.insight.pricing import Pricing

    home = Home.locate()
    return Ledger.read(home.journal, timeline, Pricing.of(load_config(home).iris, in_dollars=in_dollars))


@sessions.command("list", help="list the sessions, the latest first (the default); WORDS search them")
@click.argument("words", nargs=-1)
@json_option
def listing(words: tuple[str, ...] = ()) -> None:
    journal = open_journal()
    work = {row.id: work_of(journal, row.id) for row in journal.sessions()}
    sessions = [row for row in journal.sessions() if is_found(" ".join(words), row, work.get(row.id, {}))]
    if wants_json():
        print_json({"sessions": plain(sessions)})
    elif work and not sessions:
        print("No session matches.")
    elif not sessions:
        print("No session has been recorded yet. `iris install` attaches Iris to your harness.")
    else:
        rows = []
        for row in sessions:
            kin = row.parent and f"{row.origin or 'fork'} of {short_id(row.parent)}"
            notes = (
                row.title or summary(work.get(row.id, {})),
                kin,
                row.imported and "imported",
                row.scripted and "scripted",
            )
            when = f"{datetime.fromtimestamp(row.updated):%Y-%m-%d %H:%M}"
            about = ", ".join(note for note in notes if note)
            rows.append((short_id(row.id), when, row.mode or "-", row.steps, row.workspace, about))
        print_table(("SESSION", "LAST STEP", "MODE", "STEPS", "WORKSPACE", ""), rows)


@sessions.command("import", help="open a file from `iris export`")
@click.argument("file", type=PATH)
@json_option
def restore(file: Path) -> None:
    from iris_core.insight.archive import import_session

    session = import_session(open_journal(), file)
    answer({"session": session}, f"Imported as {short_id(session)}.")


@sessions.command(help="give a session a name; an empty NAME takes it away")
@click.argument("session")
@click.argument("name")
def rename(session: str, name: str) -> None:
    from iris_core.operations import sessions

    sessions.rename(Home.locate(), find_session(open_journal(), session).id, name)


@sessions.command(help="delete Iris's record of a session and its subagents")
@click.argument("session")
@json_option
def delete(session: str) -> None:
    journal = open_journal()
    deleted = delete_session(journal, find_session(journal, session).id, running_sessions(Home.locate()))
    text = f"Deleted {', '.join(map(short_id, deleted))}. The harness's own log is untouched."
    answer({"deleted": deleted}, text)


@click.command()
@session_argument
@click.option("-o", "--output", "path", type=PATH, metavar="FILE", help="default: standard output")
@click.option("--force", is_flag=True, help="replace FILE if it exists")
@click.option("--table", "name", type=click.Choice(_TABLES), help="write this table as CSV, or as JSON")
@json_option
def export(session: str, path: Path | None, force: bool, name: str | None) -> None:
    from iris_core.insight import archive, tables
    from iris_core.insight.timeline import Timeline

    journal = open_journal()
    session = find_session(journal, session).id
    if path and path.exists() and not force:
        raise InputError(f"{path} exists. Give --force to replace it.")
    if name:
        timeline = Timeline.load(journal, session)
        table = {
            "steps": lambda: tables.steps_table(timeline),
            "ledger": lambda: tables.ledger_table(ledger_of(timeline, in_dollars=True)),
            "breaks": lambda: tables.breaks_table(ledger_of(timeline, in_dollars=True)),
            "capabilities": lambda: tables.capabilities_table(timeline, timeline.last),
            "searches": lambda: tables.searches_table(timeline),
        }[name]()
        if wants_json():
            content = f"{json.dumps(table.records(), ensure_ascii=False)}\n".encode()
        else:
            content = tables.csv_bytes(table) if path else tables.csv_text(table).encode()
    else:
        content = archive.archive_of(journal, session)
    if path:
        tables.save(path, content)
    elif sys.stdout:
        sys.stdout.buffer.write(content)
    else:
        raise InputError("Standard output is closed. Give -o FILE.")
