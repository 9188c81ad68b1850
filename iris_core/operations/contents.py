"""Reading contents from wherever they are: the bridge's memory, or the file of kept ones. It all blocks."""

import asyncio
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from itertools import batched

from pydantic import ValidationError

from iris_core.base.files import is_missing
from iris_core.base.home import Home
from iris_core.control import client
from iris_core.insight.request import Part, Request
from iris_core.journal.contents import KeptContents
from iris_core.journal.rows import StepRow
from iris_core.protocol import MAX_EXCERPT_CHARS, MAX_EXCERPTS
from iris_core.protocol.client import FindContents, ReadContents
from iris_core.protocol.contents import MAX_TEXT_CHARS, Excerpt, Found, ListedPart, Outline, request_key

Key = tuple[str, str]
"""A session, and the key of one of its texts."""
START_CHARS = 300
_PAGE_CHARS = 1 << 19
"""Parsing one answer holds the interpreter, and with it the window."""


def excerpts(home: Home, keys: Iterable[Key], length: int = START_CHARS) -> dict[Key, Excerpt]:
    """The first `length` characters of each text that is held or kept."""
    wanted = _by_session(keys)
    found = _held(home, wanted, length)
    return _kept(home, wanted, found, length) | found


def texts(home: Home, keys: Iterable[Key]) -> dict[Key, str]:
    """Each text that is held or kept, whole."""
    wanted = _by_session(keys)
    held = _held(home, wanted, MAX_EXCERPT_CHARS // MAX_EXCERPTS)
    pages = [
        ReadContents(session=session, keys=(key,), start=start, length=_PAGE_CHARS)
        for (session, key), excerpt in held.items()
        for start in range(len(excerpt.text), excerpt.length, _PAGE_CHARS)
    ]
    pieces = {key: [excerpt.text] for key, excerpt in held.items()}
    for page, answer in zip(pages, _ask(home, pages), strict=True):
        for key, excerpt in answer.excerpts.items():
            pieces[page.session, key].append(excerpt.text)
    # The session may have closed halfway.
    whole = {key: text for key, each in pieces.items() if len(text := "".join(each)) == held[key].length}
    kept = _kept(home, wanted, whole, MAX_TEXT_CHARS)
    return {key: excerpt.text for key, excerpt in kept.items()} | whole


def find_calls(home: Home, sessions: Sequence[str], words: str) -> set[str]:
    """The ids of the calls whose arguments or result hold `words`, in any case."""
    answers = _ask(home, [FindContents(session=session, words=words) for session in sessions])
    keys = [key for answer in answers for key in answer.keys]
    keys += _if_kept(home, lambda kept: [key for each in sessions for key in kept.find(each, words)]) or ()
    return {key.partition(":")[2] for key in keys}


def read_request(home: Home, session: str, step: StepRow) -> Request | None:
    """`None` if its contents are neither held nor kept."""
    listed = _listed(home, session, request_key(step.time))
    if listed is None:
        return None
    found = excerpts(home, ((session, part.key) for part in listed))
    parts = []
    for kind, name, key, size in listed:
        excerpt = found.get((session, key))
        parts.append(
            Part(kind, name, size, session, key, *((excerpt.text, excerpt.digest) if excerpt else (None, "")))
        )
    return Request(session, step.step, step.model, parts)


def kept_titles(home: Home) -> dict[str, str]:
    """For each session whose contents are kept, its title if it had one."""
    return _if_kept(home, KeptContents.titles) or {}


def delete_kept(home: Home) -> int:
    """Gives the number of sessions whose contents were kept."""
    return _if_kept(home, KeptContents.delete_all) or 0


def _if_kept[T](home: Home, work: Callable[[KeptContents], T]) -> T | None:
    """Opening the file would create it."""
    if is_missing(home.contents):
        return None
    with KeptContents(home.contents) as kept:
        return work(kept)


def _listed(home: Home, session: str, key: str, *, may_have_base: bool = True) -> list[ListedPart] | None:
    try:
        outline = Outline.model_validate_json(texts(home, [(session, key)]).get((session, key), ""))
    except ValidationError:
        return None
    if not outline.base:
        return outline.parts
    base = _listed(home, session, outline.base, may_have_base=False) if may_have_base else None
    return None if base is None else [*base[: outline.shared], *outline.parts]


def _held(home: Home, wanted: Mapping[str, list[str]], length: int) -> dict[Key, Excerpt]:
    questions = [
        ReadContents(session=session, keys=batch, length=length)
        for session, keys in wanted.items()
        for batch in batched(keys, MAX_EXCERPTS, strict=False)
    ]
    answers = zip(questions, _ask(home, questions), strict=True)
    return {
        (asked.session, key): found for asked, answer in answers for key, found in answer.excerpts.items()
    }


def _kept(
    home: Home, wanted: Mapping[str, list[str]], held: Container[Key], length: int
) -> dict[Key, Excerpt]:
    rest = _by_session((s, key) for s, keys in wanted.items() for key in keys if (s, key) not in held)
    found = _if_kept(home, lambda kept: {s: kept.excerpts(s, rest[s], length) for s in rest}) if rest else {}
    return {(s, key): excerpt for s, each in (found or {}).items() for key, excerpt in each.items()}


def _ask(home: Home, questions: Sequence[ReadContents | FindContents]) -> list[Found]:
    try:
        return asyncio.run(client.look_up(home, questions)) if questions else []
    except client.NotRunningError:
        return [Found()] * len(questions)


def _by_session(keys: Iterable[Key]) -> dict[str, list[str]]:
    grouped: dict[str, list[str]] = {}
    for session, key in dict.fromkeys(keys):
        grouped.setdefault(session, []).append(key)
    return grouped
