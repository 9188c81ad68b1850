"""`iris search`."""

import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any, get_args

import click

from iris_core.base.errors import InputError
from iris_core.base.home import Home
from iris_core.base.text import tr
from iris_core.catalog.catalog import Catalog, searchable
from iris_core.catalog.packs import pack_table
from iris_core.config.scopes import load_config
from iris_core.disclosure.ranking import RANKING_DEPTH, rank
from iris_core.protocol.capability import Capability, Kind
from iris_core.search.files import MAX_ENTRIES, read_catalog
from iris_core.search.index import Index
from iris_core.search.library import Library
from iris_core.search.query import MAX_QUERY_CHARS, check_query
from iris_desktop.cli.output import json_option, print_json, print_table, printable, progress_bar, wants_json
from iris_desktop.cli.parsing import PATH, at_most_one, number_option
from iris_desktop.cli.semantic import chosen_model, model_options

_DESCRIPTION_CHARS = 200
_COLUMN_CHARS = 70
_FAMILIES_SHOWN = 30


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="QUERY...")
@click.option("--catalog", type=PATH, metavar="FILE", help="search this JSON Lines catalog")
@click.option("--session", metavar="ID", help="search this session's catalog (default: the latest)")
@click.option("--kind", type=click.Choice(get_args(Kind)), help="only capabilities of this kind")
@number_option("--limit", 1, MAX_ENTRIES, default=8, help="most results")
@click.option("--cards", is_flag=True, help="take QUERY as a user's message and show its cards")
@click.option("--why", is_flag=True, help="explain each result")
@model_options
@json_option
def search(words: tuple[str, ...], catalog: Path | None, session: str | None, **how: Any) -> None:
    """Rank capabilities as the model's search does. A QUERY of - reads one query a line."""
    at_most_one("catalog", "session")
    home, query, model = Home.locate(), " ".join(words), chosen_model(how["lexical"], how["model"])
    if query != "-":
        check_query(query)
    entries, barred = (read_catalog(catalog), set()) if catalog else _recorded(home, session)
    known = Catalog.recorded(entries, pack_table({} if catalog else load_config(home).iris.packs))
    if how["kind"] and (how["cards"] or how["kind"] != "pack"):
        barred |= {entry.id for entry in entries if entry.kind != how["kind"]}
    with closing(Library(home.cache)) as library:
        index = library.index(entries)
        if model:
            _add_vectors(library, model, required=bool(how["model"]))
        for line in _lines() if query == "-" else [query]:
            answer = _answer(known, index, line, barred, how)
            (print_json if wants_json() else _print)(answer)


def _recorded(home: Home, session: str | None) -> tuple[list[Capability], set[str]]:
    """What a session can search, and the ids that are out of its reach."""
    from iris_core.insight.sessions import find_session
    from iris_core.journal.reader import JournalReader
    from iris_core.protocol.events import Availability

    with JournalReader(home.journal) as journal:
        for row in [find_session(journal, session)] if session else journal.sessions():
            if catalog := journal.catalog(row.id):
                latest = [Availability(), *journal.events_of(row.id, Availability)][-1]
                return searchable(catalog.values()), {*latest.denied, *latest.off}
    raise InputError(tr("No session's catalog is recorded. Run a harness with Iris, or give --catalog FILE."))


def _add_vectors(library: Library, model: str, *, required: bool) -> None:
    library.use_model(model)
    try:
        with progress_bar("Embedding", " tools") as progress:
            library.wait_for_vectors(progress)
    except InputError as error:
        if required:
            raise
        print(f"iris: searching by words only. {error}", file=sys.stderr)


def _lines() -> Iterator[str]:
    """Of a line that is too long, only enough to refuse it."""
    while line := sys.stdin.readline(MAX_QUERY_CHARS + 3):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(1 << 16)
        yield line.rstrip("\r\n").removeprefix("\ufeff")


def _answer(
    known: Catalog, index: Index, query: str, barred: set[str], how: dict[str, Any]
) -> dict[str, Any]:
    try:
        check_query(query)
    except InputError as error:  # one bad line must not put the later answers out of step
        return {"results": [], "error": str(error)}
    limit, why = how["limit"], how["why"]
    if how["cards"]:
        hits = index.suggest(query, limit=limit, exclude=barred)
    else:
        hits = rank(known, index, query.strip(), barred, how["kind"], max(limit, RANKING_DEPTH))[0][:limit]
    results = [
        {
            "id": hit.capability.id,
            "kind": hit.capability.kind,
            "name": hit.capability.name,
            "description": hit.capability.description[:_DESCRIPTION_CHARS],
            "score": round(hit.score, 4),
            "exact": hit.exact,
            **({"why": asdict(index.explain(query, hit.capability.id, exclude=barred))} if why else {}),
        }
        for hit in hits
    ]
    if results:
        return {"results": results}
    families = {entry.group or entry.server for entry in index.capabilities if entry.id not in barred}
    return {"results": [], "families": sorted(families - {""})[:_FAMILIES_SHOWN]}


def _print(answer: dict[str, Any]) -> None:
    if not answer["results"]:
        families = f" Families to browse: {', '.join(answer['families'])}" if answer.get("families") else ""
        print(answer.get("error") or printable(f"Nothing matches.{families}"))
        return
    rows = (
        (
            result["id"],
            "exact" if result["exact"] else f"{result['score']:.2f}",
            result["description"][:_COLUMN_CHARS],
        )
        for result in answer["results"]
    )
    print_table(("ID", "SCORE", "DESCRIPTION"), rows)
    for result in answer["results"]:
        if why := result.get("why"):
            meaning = "" if why["semantic"] is None else f" + meaning {why['semantic']:.2f}"
            print("\n" + printable(f"{result['id']}: words {why['lexical']:.2f}{meaning}"))
            for match in why["matches"]:
                how = "" if match["relation"] == "same" else f" → {match['term']} ({match['relation']})"
                print(" ", printable(f"{match['word']}{how} in {', '.join(match['fields'])}"))
