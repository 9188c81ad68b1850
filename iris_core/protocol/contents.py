"""Contents: the texts of calls and requests. Each has a key within its session."""

from typing import Literal, NamedTuple

from iris_core.base.model import Model

MAX_TEXT_CHARS = 16 << 20
"""The plugin cuts a longer text."""
ARGUMENTS, RESULT, REQUEST = "arguments:", "result:", "request:"
"""A call's keys end in its id, and a request's in its time."""

PartKind = Literal[
    "system", "tool", "context", "note", "user", "reasoning", "reply", "call", "result", "attachment"
]


def request_key(time: float) -> str:
    return f"{REQUEST}{round(time * 1000)}"


class ListedPart(NamedTuple):
    kind: PartKind
    name: str
    key: str
    size: int


class Outline(Model):
    """The text under a request's key: the first `shared` parts of the request `base`, and then `parts`."""

    base: str | None = None
    shared: int = 0
    parts: list[ListedPart] = []


class Excerpt(Model):
    text: str
    length: int
    """Of the whole text."""
    digest: str
    """Of the whole text, without its secrets."""


class Found(Model):
    """The bridge's answer to a question about contents. What it does not hold is left out."""

    excerpts: dict[str, Excerpt] = {}
    keys: list[str] = []
    output: str = ""
