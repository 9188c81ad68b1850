"""`iris sessions calls`, `request` and `contents`."""

import sys
import time
from typing import Any

import click

from iris_core.base.errors import InputError
from iris_core.base.home import Home
from iris_core.base.text import clipped, plural
from iris_core.config.scopes import load_config
from iris_core.insight.calls import Call, CallList
from iris_core.insight.request import Comparison, Request, compare, difference, formatted, parsed, summary
from iris_core.insight.sessions import find_session, short_id
from iris_core.journal.reader import JournalReader
from iris_core.journal.rows import SessionRow, StepRow
from iris_core.operations import contents
from iris_core.operations.bridge import current_status
from iris_core.protocol.contents import ARGUMENTS, RESULT
from iris_desktop.cli.output import (
    answer,
    json_option,
    print_json,
    print_lines,
    print_table,
    printable,
    wants_json,
)
from iris_desktop.cli.parsing import number_option
from iris_desktop.cli.sessions import open_journal, session_argument

_CELL_CHARS = 48
_NOT_HELD = (
    "Contents are in memory only while their session is open in a harness. "
    "`iris sessions contents --keep` keeps them from now on."
)


@click.command()
@session_argument
@click.option("--failed", is_flag=True, help="only the calls that failed")
@click.option(
    "--find", metavar="TEXT", help="only those with TEXT in the tool's id, the arguments or the result"
)
@number_option("--step", help="only those of this step of SESSION")
@json_option
def calls(session: str, failed: bool, find: str | None, step: int | None) -> None:
    home, journal = Home.locate(), open_journal()
    row = find_session(journal, session)
    status = current_status(home)
    live = {each.id: each for each in status.sessions} if status else {}
    listed = CallList.read(journal, row.id).with_running(live, time.time())
    places, columns = listed.in_time, listed.columns
    if failed:
        places = places[columns["failed"][places] > 0]
    if step:
        places = places[(columns["step"][places] == step) & (columns["agent"][places] == 0)]
    if find:
        places = places[listed.matching(find, contents.find_calls(home, listed.sessions, find))[places]]
    found = list(map(listed.call, places.tolist()))
    keys = [(call.session, kind + call.id) for call in found for kind in (ARGUMENTS, RESULT)]
    if wants_json():
        texts = contents.texts(home, keys)
        records = [
            call.record(*(texts.get((call.session, kind + call.id)) for kind in (ARGUMENTS, RESULT)))
            for call in found
        ]
        print_json({"session": row.id, "calls": records})
    elif found:
        texts = {key: excerpt.text for key, excerpt in contents.excerpts(home, keys).items()}
        header = ("STEP", "TOOL", "MS", "WAITED", "SIZE", "OUTCOME", "ARGUMENTS", "RESULT")
        print_table(header, (_call_cells(call, row.id, texts) for call in found))
    else:
        print("No call matches." if len(listed) else "The session has made no call.")
    if found and not texts:
        print(_NOT_HELD, file=sys.stderr)


def _call_cells(call: Call, main: str, texts: dict[contents.Key, str]) -> tuple[object, ...]:
    arguments, result = (texts.get((call.session, kind + call.id), "") for kind in (ARGUMENTS, RESULT))
    figures = (call.seconds and call.seconds * 1000, call.waited and call.waited * 1000, call.result_size)
    return (
        call.step if call.session == main else f"{short_id(call.session)}:{call.step}",
        f"> {call.name}" if call.nested else call.name,
        *("-" if figure is None else f"{figure:,.0f}" for figure in figures),
        call.outcome or "ok",
        _cell(summary(arguments)),
        _cell(result),
    )


def _cell(text: str) -> str:
    return clipped(printable(text), _CELL_CHARS)


@click.command()
@session_argument
@number_option("--step", help="default: the last")
@click.option("--full", is_flag=True, help="print every part whole")
@number_option("--against-step", help="compare with this step")
@click.option("--against", metavar="SESSION", help="compare with this session, by default at the same step")
@json_option
def request(
    session: str, step: int | None, full: bool, against_step: int | None, against: str | None
) -> None:
    home, journal = Home.locate(), open_journal()
    row = find_session(journal, session)
    recorded = _step(journal, row, step or row.steps)
    found = contents.read_request(home, row.id, recorded)
    if against or against_step:
        other = find_session(journal, against) if against else row
        before = contents.read_request(home, other.id, _step(journal, other, against_step or recorded.step))
        if not before or not found:
            raise InputError(f"The contents of both requests are needed to compare them. {_NOT_HELD}")
        _print_comparison(home, compare(before, found))
        return
    sizes = {
        name: getattr(recorded, name) for name in ("system", "sdk", "schemas", "context", "notes", "history")
    }
    if wants_json():
        facts = {"session": row.id, "step": recorded.step, "model": recorded.model, "sizes": sizes}
        absent = dict.fromkeys(("system", "tools", "messages"))
        print_json(facts | {"held": bool(found)} | (_request_record(home, found) if found else absent))
    else:
        print(
            printable(f"Step {recorded.step}, {recorded.model}: {sum(sizes.values()):,} characters."),
            end="\n\n",
        )
        if not found:
            print_table(("PART", "CHARACTERS"), ((name, f"{size:,}") for name, size in sizes.items()))
        elif full:
            for part, text in zip(found.parts, _texts(home, found), strict=True):
                print(printable(f"==== {part.label}, {part.size:,} characters"))
                print_lines("(no longer held)" if text is None else text)
        else:
            cells = ((part.label, f"{part.size:,}", _cell(part.start or "")) for part in found.parts)
            print_table(("PART", "CHARACTERS", "BEGINS WITH"), cells)
    if not found:
        print(_NOT_HELD, file=sys.stderr)


def _step(journal: JournalReader, session: SessionRow, step: int) -> StepRow:
    if found := journal.step(session.id, step):
        return found
    taken = plural("{count} step", "{count:,} steps", session.steps)
    raise InputError(f"Session {short_id(session.id)} has no record of step {step}. It has taken {taken}.")


def _texts(home: Home, request: Request) -> list[str | None]:
    texts = contents.texts(home, ((part.session, part.key) for part in request.parts))
    return [texts.get((part.session, part.key)) for part in request.parts]


def _request_record(home: Home, request: Request) -> dict[str, Any]:
    record: dict[str, Any] = {"system": "", "tools": [], "messages": []}
    for place, (part, text) in enumerate(zip(request.parts, _texts(home, request), strict=True)):
        facts = {"name": part.name, "size": part.size, "place": place}
        if part.kind == "system":
            record["system"] = text
        elif part.kind == "tool":
            schema = parsed(text or "")
            record["tools"].append((schema if isinstance(schema, dict) else {"text": text}) | facts)
        else:
            role = "assistant" if part.kind in ("reasoning", "reply", "call") else "user"
            record["messages"].append({"role": role, "kind": part.kind, "text": text} | facts)
    return record


def _print_comparison(home: Home, comparison: Comparison) -> None:
    pairs = [pair for pair in comparison.pairs if pair.change != "same"]
    changed = [part for pair in pairs if pair.change == "changed" for part in pair[1:] if part]
    texts = contents.texts(home, ((part.session, part.key) for part in changed))
    records = []
    for change, before, after in pairs:
        forms = [texts.get((part.session, part.key)) if part else None for part in (before, after)]
        old, new = (text and formatted(text) for text in forms)
        part = after or before
        assert part
        records.append(
            {"change": change, "kind": part.kind, "name": part.name}
            | {"sizeBefore": before and before.size, "size": after and after.size}
            | {"difference": None if old is None or new is None else difference(old, new)}
        )
    if wants_json():
        prefix = {"breaksPrefix": comparison.breaks_prefix, "sharedSize": comparison.shared_size}
        print_json({"size": comparison.after.size, **prefix, "differences": records})
        return
    print(printable(comparison.verdict))
    for pair, record in zip(pairs, records, strict=True):
        print(printable(f"{pair.change}: {pair.part.label}, {pair.part.size:,} characters"))
        if lines := record["difference"]:
            print_lines(str(lines))


@click.command("contents")
@click.option("--keep/--no-keep", default=None, help="keep contents on disk from now on, or stop")
@click.option("--delete", is_flag=True, help="delete all the contents that were kept")
@json_option
def keeping(keep: bool | None, delete: bool) -> None:
    from iris_core.operations.settings import set_setting

    home = Home.locate()
    if keep is not None:
        set_setting(home, ("iris", "contents", "keep"), keep)
    deleted = contents.delete_kept(home) if delete else 0
    settings, kept = load_config(home).iris.contents, len(contents.kept_titles(home))
    lines = ["Contents are held in memory while their session is open, and reach no disk."]
    if not settings.hold:
        lines = ["Contents are not recorded: iris.contents.hold is false."]
    elif settings.keep:
        limit = plural(" for {count} day.", " for {count:,} days.", settings.days) if settings.days else "."
        lines = [f"Contents are kept{limit}"]
    if delete:
        lines.append(f"Deleted the contents of {plural('{count} session', '{count:,} sessions', deleted)}.")
    if kept:
        lines.append(
            f"{home.contents} holds those of {plural('{count} session', '{count:,} sessions', kept)}."
        )
    answer(settings.model_dump() | {"path": str(home.contents), "kept": kept, "deleted": deleted}, *lines)
