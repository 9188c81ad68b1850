"""A request as the model got it, and how two of them differ."""

import difflib
import json
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic_core import from_json

from iris_core.base.model import indented, mapping
from iris_core.base.text import tr
from iris_core.protocol.contents import PartKind

Change = Literal["same", "changed", "added", "removed"]
_MAX_FORMATTED_CHARS = 1 << 18
_MAX_COMPARED = 3000
"""Parts or lines. Matching them up takes time that grows with their square."""
_CONTEXT_LINES = 3


class Part(NamedTuple):
    kind: PartKind
    name: str
    size: int
    """Measured characters, before secrets were struck out."""
    session: str
    key: str
    start: str | None
    """The first words of its text; `None` if the text is no longer held."""
    digest: str

    @property
    def label(self) -> str:
        return f"{kind_name(self.kind)}: {self.name}" if self.name else kind_name(self.kind)

    @property
    def identity(self) -> tuple[str, str, str]:
        return self.kind, self.name, self.digest or self.key


def kind_name(kind: PartKind) -> str:
    return {
        "system": tr("System prompt"),
        "tool": tr("Tool"),
        "context": tr("Harness context"),
        "note": tr("Iris note"),
        "user": tr("User"),
        "reasoning": tr("Reasoning"),
        "reply": tr("Reply"),
        "call": tr("Call"),
        "result": tr("Result"),
        "attachment": tr("Attachment"),
    }[kind]


@dataclass(frozen=True)
class Request:
    session: str
    step: int
    model: str
    parts: Sequence[Part]
    """In the order in which the model reads them."""

    @property
    def size(self) -> int:
        return sum(part.size for part in self.parts)


class Pair(NamedTuple):
    change: Change
    before: Part | None
    after: Part | None

    @property
    def part(self) -> Part:
        part = self.after or self.before
        assert part
        return part


@dataclass(frozen=True)
class Comparison:
    before: Request
    after: Request
    pairs: list[Pair]
    shared: int
    """How many parts both begin with. The next pair is the first difference."""

    @property
    def breaks_prefix(self) -> bool:
        """Whether neither request merely goes on from the other."""
        return self.shared < min(len(self.before.parts), len(self.after.parts))

    @property
    def shared_size(self) -> int:
        return sum(part.size for part in self.after.parts[: self.shared])

    @property
    def verdict(self) -> str:
        figures = {"shared": self.shared_size, "size": self.after.size}
        if self.breaks_prefix:
            first = self.pairs[self.shared]
            text = {
                "added": tr("The shared prefix ends after {shared:,} of {size:,} characters: {part} is new."),
                "removed": tr(
                    "The shared prefix ends after {shared:,} of {size:,} characters: {part} is gone."
                ),
            }.get(first.change) or tr("The shared prefix ends within {part}, which has changed.")
            text = text.format(part=f"“{first.part.label}”", **figures)
        elif len(self.before.parts) == len(self.after.parts):
            text = tr("The two requests are the same.")
        elif len(self.before.parts) < len(self.after.parts):
            text = tr("It only adds to the other request: {shared:,} of {size:,} characters are shared.")
            text = text.format(**figures)
        else:
            text = tr("The other request only adds to this one.")
        if self.before.model != self.after.model:
            return f"{text} {tr('They went to different models, which share no cache.')}"
        return text


def compare(before: Request, after: Request) -> Comparison:
    old, new = ([part.identity for part in request.parts] for request in (before, after))
    pairs: list[Pair] = []
    for tag, a, b, c, d in _edits(old, new):
        if tag == "equal":
            pairs += (Pair("same", x, y) for x, y in zip(before.parts[a:b], after.parts[c:d], strict=True))
        else:
            pairs += _paired(before.parts[a:b], after.parts[c:d])
    return Comparison(before, after, pairs, _shared(old, new))


def _paired(before: Sequence[Part], after: Sequence[Part]) -> Iterator[Pair]:
    """Parts of one kind and name are taken for two forms of one part."""
    for tag, a, b, c, d in _edits([p.identity[:2] for p in before], [p.identity[:2] for p in after]):
        if tag == "equal":
            for old, new in zip(before[a:b], after[c:d], strict=True):
                yield Pair("same" if old.identity == new.identity else "changed", old, new)
        else:
            yield from (Pair("removed", part, None) for part in before[a:b])
            yield from (Pair("added", None, part) for part in after[c:d])


def _edits(old: Sequence[object], new: Sequence[object]) -> list[tuple[str, int, int, int, int]]:
    """As `SequenceMatcher.get_opcodes`, in bounded time."""
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    a, b = old[start : len(old) - end], new[start : len(new) - end]
    middle: Sequence[tuple[str, int, int, int, int]] = [("replace", 0, len(a), 0, len(b))] if a or b else []
    if max(len(a), len(b)) <= _MAX_COMPARED:
        middle = difflib.SequenceMatcher(None, a, b).get_opcodes()
    return [
        ("equal", 0, start, 0, start),
        *((tag, i + start, j + start, k + start, m + start) for tag, i, j, k, m in middle),
        ("equal", len(old) - end, len(old), len(new) - end, len(new)),
    ]


def _shared(old: Sequence[object], new: Sequence[object]) -> int:
    """The length of the start that both have."""
    lengths = range(1, min(len(old), len(new)) + 1)
    return bisect_left(lengths, True, key=lambda length: old[:length] != new[:length])


def first_difference(before: str, after: str) -> int:
    return _shared(before, after)


def difference(before: str, after: str) -> str:
    """The lines that differ, marked `-` and `+`, with a few around them."""
    old, new = before.split("\n"), after.split("\n")
    edits, lines = _edits(old, new), []
    for place, (tag, a, b, c, d) in enumerate(edits):
        if tag != "equal":
            lines += [*(f"- {line}" for line in old[a:b]), *(f"+ {line}" for line in new[c:d])]
            continue
        head, tail = _CONTEXT_LINES * (place > 0), _CONTEXT_LINES * (place < len(edits) - 1)
        same = old[a:b] if b - a <= head + tail + 1 else [*old[a : a + head], "…", *old[b - tail : b]]
        lines += (f"  {line}" for line in same)
    return "\n".join(lines)


def formatted(text: str) -> str:
    """JSON laid out for reading; any other text as it is."""
    value = parsed(text) if len(text) <= _MAX_FORMATTED_CHARS else None
    return indented(value) if isinstance(value, dict | list) else text


def formatted_arguments(text: str) -> str:
    """One argument after another, so that a command or a program shows with its own lines."""
    arguments = parsed(text) if len(text) <= _MAX_FORMATTED_CHARS else None
    if not isinstance(arguments, dict) or not arguments:
        return text
    lines = []
    for name, value in arguments.items():
        shown = value if isinstance(value, str) else indented(value)
        lines.append(f"{name}:\n{shown}\n" if "\n" in shown else f"{name}: {shown}")
    return "\n".join(lines).rstrip("\n")


def parsed(text: str) -> object:
    """The value of a JSON object or list; otherwise the text."""
    if not text.startswith(("{", "[")):
        return text
    try:
        return from_json(text, allow_inf_nan=False)
    except ValueError:
        return text


def begun_object(start: str) -> dict[str, object]:
    """As much of a JSON object as its start holds; nothing if it is none."""
    try:
        return mapping(from_json(start, allow_inf_nan=False, allow_partial="trailing-strings"))
    except ValueError:
        return {}


def summary(start: str) -> str:
    """Arguments, of which only the start may be known, as one line. A text stands without its name."""
    arguments = begun_object(start)
    # A shell call's description repeats its command.
    ordered = sorted(arguments.items(), key=lambda argument: argument[0] == "description")
    values = (v if isinstance(v, str) else f"{k}: {json.dumps(v, ensure_ascii=False)}" for k, v in ordered)
    return " · ".join(values) if arguments or start == "{}" else start
