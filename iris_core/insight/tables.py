"""A session's tables, and CSV that a spreadsheet cannot take for formulas."""

import csv
import io
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
from pydantic.alias_generators import to_camel

from iris_core.base.files import write_atomically, writing
from iris_core.insight.columns import TOKENS, Floats
from iris_core.insight.ledger import Ledger
from iris_core.insight.states import State
from iris_core.insight.timeline import Timeline
from iris_core.protocol import events

_SIZES = ("system", "sdk", "schemas", "notes", "context", "history", "aperture", "total", "native")
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


@dataclass(frozen=True)
class Table:
    """`None` is a missing value."""

    header: Sequence[str]
    rows: Iterable[Sequence[object]]

    @classmethod
    def of(cls, columns: dict[str, Sequence[object]]) -> Table:
        return cls(list(columns), zip(*columns.values(), strict=True))

    def records(self) -> list[dict[str, object]]:
        names = [to_camel(name) for name in self.header]
        return [dict(zip(names, row, strict=True)) for row in self.rows]


def steps_table(timeline: Timeline) -> Table:
    steps = timeline.steps
    return Table.of(
        _step_columns(timeline)
        | {name: getattr(steps, name).tolist() for name in ("turn", "engaged", "visible", "available")}
        | {f"{name}_characters": getattr(steps, name).tolist() for name in _SIZES}
        | {"seconds": _numbers(steps.seconds, 3)}
    )


def ledger_table(ledger: Ledger) -> Table:
    unit = ledger.pricing.currency.lower()
    return Table.of(
        _step_columns(ledger.timeline)
        | {name: _numbers(getattr(ledger.timeline.steps, name)) for name in TOKENS}
        | {
            f"cost_{unit}": _numbers(ledger.cost, 9),
            f"estimated_native_cost_{unit}": _numbers(ledger.native_cost, 9),
            f"estimated_saving_{unit}": _numbers(ledger.native_cost - ledger.cost, 9),
        }
    )


def breaks_table(ledger: Ledger) -> Table:
    return Table(
        ("step", "cause", "names", "charged_to", "tokens", f"cost_{ledger.pricing.currency.lower()}"),
        [
            (b.event.step, b.event.cause, " ".join(b.event.names), b.charged_to, b.tokens, b.cost)
            for b in ledger.breaks()
        ],
    )


def capabilities_table(timeline: Timeline, step: int, rows: Iterable[int] | None = None) -> Table:
    """`rows` chooses and orders them; by default, all that are in the catalog at that step."""
    now = timeline.at(step)
    states, forms, uses = now.state.tolist(), now.form.tolist(), now.uses.tolist()
    chosen = ((r, timeline.forms[forms[r]]) for r in (np.flatnonzero(now.state) if rows is None else rows))
    return Table(
        ("id", "kind", "owner", "state", "characters", "calls", "description"),
        [
            (c.id, c.kind, c.group, State(states[r]).name.lower(), c.size, uses[r], c.description)
            for r, c in chosen
        ],
    )


def searches_table(timeline: Timeline) -> Table:
    searches = timeline.of_kind(events.Searched)
    return Table(
        ("step", "query", "kind", "results"),
        [(s.step, s.query, s.only, " ".join(s.ranking[: s.returned])) for s in searches],
    )


def csv_text(table: Table) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(table.header)
    writer.writerows([_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in table.rows)
    return text.getvalue()


def csv_bytes(table: Table) -> bytes:
    # Without the byte order mark, Excel reads Chinese in the wrong encoding.
    return csv_text(table).encode("utf-8-sig")


def save(path: Path, content: bytes) -> None:
    with writing(path):
        write_atomically(path, content, keep_mode=True)


def _inert(cell: str) -> str:
    risky = cell.startswith(("\t", "\r", "\n")) or cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if risky else cell


def _step_columns(timeline: Timeline) -> dict[str, Sequence[object]]:
    steps = timeline.steps
    times = (datetime.fromtimestamp(time, UTC) for time in steps.time.tolist())
    return {
        "step": steps.step.tolist(),
        "time": [time.isoformat(timespec="milliseconds") for time in times],
        "model": [steps.routes[route].model for route in steps.route.tolist()],
        "extra": steps.extra.tolist(),
    }


def _numbers(column: Floats, digits: int | None = None) -> list[float | None]:
    return [None if math.isnan(value) else round(value, digits) for value in column.tolist()]
