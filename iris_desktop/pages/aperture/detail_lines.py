"""One step in words: what changed and who caused it, what happened, and what the model saw."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from iris_core.base.text import tr
from iris_core.insight.context_use import MESSAGES, OTHER_RESULTS, RESULTS, part_label
from iris_core.insight.layers import HISTORY
from iris_core.insight.states import State
from iris_core.insight.step_detail import StepDetail, recent_additions
from iris_core.insight.words import state_label
from iris_core.protocol.ids import Id
from iris_desktop.kit.numbers import count
from iris_desktop.kit.painting import Shape
from iris_desktop.kit.symbols import failure_symbol, mark_symbols, state_symbol
from iris_desktop.pages.aperture.series import Series

_LISTED, _RECENT, _SENTENCE_CHARS = 12, 3, 400


@dataclass(frozen=True)
class Line:
    kind: Literal["heading", "entry", "total", "sentence", "note"]
    """Sentences and notes wrap; the others take one line, with `value` at the right."""
    text: str
    value: str = ""
    symbol: tuple[Shape, str] | None = None
    capability: str | None = None


def lines_of(series: Series, detail: StepDetail) -> list[Line]:
    sections = {
        tr("Changed since the step before"): _changes(detail),
        tr("What happened"): _happenings(detail),
        tr("Recent additions"): _additions(series, detail),
        tr("What the model saw, in characters"): _parts(series, detail),
        tr("Tokens, as the provider reported"): _tokens(detail),
    }
    filled = {title: list(lines) for title, lines in sections.items()}
    return [line for title, lines in filled.items() if lines for line in (Line("heading", title), *lines)]


def _changes(detail: StepDetail) -> Iterator[Line]:
    listed = 0
    ordered = sorted(detail.changes, key=lambda change: (-change.after, change.cause))
    for (state, cause), group in groupby(ordered, lambda change: (change.after, change.cause)):
        yield Line("note", tr("{state}: {cause}").format(state=state_label(state), cause=cause))
        for change in list(group)[:_LISTED]:
            listed += 1
            grew = state == State.VISIBLE
            size = (
                f"{'+' if grew else '−'}{count(change.size)}"
                if grew or change.before == State.VISIBLE
                else ""
            )
            yield Line("entry", change.id, size, state_symbol(state), change.id)
    if detail.changed > listed:
        yield Line("note", tr("And {count} more.").format(count=count(detail.changed - listed)))


def _happenings(detail: StepDetail) -> Iterator[Line]:
    symbols = mark_symbols()
    for name, failed in detail.calls[:_LISTED]:
        symbol = failure_symbol() if failed else state_symbol(State.CALLED)
        yield Line(
            "entry", name, tr("failed") if failed else tr("called"), symbol, name if Id(name).name else None
        )
    for happened in detail.happened[:_LISTED]:
        yield Line(
            "sentence",
            happened.text[:_SENTENCE_CHARS],
            symbol=symbols[happened.mark] if happened.mark else None,
        )
    if unlisted := len(detail.calls[_LISTED:]) + len(detail.happened[_LISTED:]):
        yield Line("note", tr("And {count} more.").format(count=count(unlisted)))


def _additions(series: Series, detail: StepDetail) -> Iterator[Line]:
    for change in recent_additions(series.timeline, detail.step, _RECENT):
        if series.timeline.steps.step[0] < change.step < detail.step:
            since = tr("Step {step}").format(step=count(change.step))
            yield Line("entry", change.id, since, state_symbol(State.VISIBLE), change.id)


def _parts(series: Series, detail: StepDetail) -> Iterator[Line]:
    place = series.timeline.steps.place(detail.step)
    parts = {key: size for key, size in detail.parts.items() if key != HISTORY}
    for layer in series.layers:
        if layer.key in (MESSAGES, OTHER_RESULTS) or layer.key.startswith(RESULTS):
            parts[layer.key] = int(layer.sizes[place])
    for key, size in parts.items():
        if size:
            yield Line("entry", part_label(key), count(size), ("swatch", series.color_of(key)))
    yield Line("total", tr("Whole request"), count(detail.total))


def _tokens(detail: StepDetail) -> Iterator[Line]:
    names = {
        "cache_read_tokens": tr("Read from the cache"),
        "input_tokens": tr("Not in the cache"),
        "cache_write_tokens": tr("Written to the cache"),
        "output_tokens": tr("Output"),
    }
    reported = [
        Line("entry", text, count(detail.tokens[name]))
        for name, text in names.items()
        if detail.tokens[name] is not None
    ]
    # A step's usage comes with its reply.
    unknown = tr("The step has not ended") if detail.seconds is None else tr("No usage was reported")
    yield from reported or [Line("note", unknown)]
