"""The table of a request's parts."""

from typing import NamedTuple

from iris_core.base.text import tr
from iris_core.insight.request import Pair, Part, begun_object, summary
from iris_core.protocol.contents import PartKind
from iris_desktop.kit.table import Column, Table
from iris_desktop.theme import colors

CHANGE = 2
GROUPS: dict[str, tuple[PartKind, ...]] = {
    "system": ("system",),
    "tools": ("tool",),
    "notes": ("note",),
    "context": ("context",),
    "messages": ("user", "reasoning", "reply", "call", "attachment"),
    "results": ("result",),
}


class Row(NamedTuple):
    key: tuple[str, str, int]
    """Its kind and name, and how many such parts come before it. It stays the same from step to step."""
    pair: Pair


def group_names() -> dict[str, str]:
    return {
        "system": tr("System prompt"),
        "tools": tr("Tools"),
        "notes": tr("Iris's notes"),
        "context": tr("Harness context"),
        "messages": tr("Messages"),
        "results": tr("Results"),
    }


def rows_of(pairs: list[Pair]) -> list[Row]:
    seen: dict[tuple[str, str], int] = {}
    rows = []
    for pair in pairs:
        name = pair.part.kind, pair.part.name
        seen[name] = seen.get(name, -1) + 1
        rows.append(Row((*name, seen[name]), pair))
    return rows


def parts_table() -> Table[Row]:
    palette = colors()
    names = {"same": "", "changed": tr("Changed"), "added": tr("New"), "removed": tr("Gone")}
    inks = {"changed": palette.warn, "added": palette.good, "removed": palette.bad}
    columns: list[Column[Row]] = [
        Column(tr("Part"), lambda row: row.pair.part.label, width=190),
        Column(tr("Begins with"), lambda row: _start(row.pair.part), color=lambda _: palette.muted),
        Column(
            tr("Change"),
            lambda row: names[row.pair.change],
            width=86,
            color=lambda row: inks.get(row.pair.change),
        ),
        Column(tr("Size"), lambda row: row.pair.part.size, width=76, numeric=True),
    ]
    table = Table(tr("Parts of the request"), columns, lambda row: row.key, empty=tr("Nothing matches."))
    table.verticalHeader().setDefaultSectionSize(26)
    return table


def _start(part: Part) -> str:
    if part.start is None:
        return tr("No longer held")
    if part.kind == "tool":
        return str(begun_object(part.start).get("description", ""))
    return summary(part.start) if part.kind == "call" else part.start
