"""Turns text into terms, the same way for a catalog and for a query."""

import re
import sys
import threading
import unicodedata
from functools import lru_cache

import Stemmer

from iris_core.search.dictionary import dictionary
from iris_core.search.vocabulary import ACTIONS, CHINESE_FILLER, FILLER, JARGON

# Han, kana and hangul: scripts whose words are not reliably set apart by spaces.
_CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0002ffff"
CJK_RUN = re.compile(f"[{_CJK}]+")
WORD = re.compile(f"[^\\W_{_CJK}]{{1,64}}")
_PAIR = re.compile(f"(?=([{_CJK}]{{2}}|(?<![{_CJK}])[{_CJK}]))")
_CAMEL_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z][a-zA-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_ACCENT = re.compile("[\u0300-\u036f]")
_JARGON = {
    word: senses.split(",") for word, senses in (entry.split(maxsplit=1) for entry in JARGON.split(";"))
}
_stemmer = Stemmer.Stemmer("english", 0)
_stemmer_lock = threading.Lock()


def normalize(text: str) -> str:
    """Folds full-width forms, accents and traditional characters. Case stays, as it splits identifiers."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))
    return dictionary().simplify(text) if CJK_RUN.search(text) else text


def spell_out(identifier: str) -> str:
    """`getUser_byID` as `get User by ID`."""
    return " ".join(_CAMEL_HUMP.sub(" ", re.sub(r"[\W_]+", " ", identifier)).split())


def stems(text: str) -> list[str]:
    return [term for word in WORD.findall(text) for term in word_stems(word)]


@lru_cache(maxsize=32768)
def word_stems(word: str) -> tuple[str, ...]:
    parts = _CAMEL_HUMP.split(word)
    # `GitHub` must meet both `github` and `git hub`.
    forms = [part.casefold() for part in ([*parts, word] if len(parts) == 2 else parts)]
    with _stemmer_lock:
        return tuple(_stemmer.stemWords([form for form in forms if form not in FILLER]))


def bigrams(text: str) -> list[str]:
    """Overlapping pairs of CJK characters, and any such character that stands alone."""
    return list(map(sys.intern, _PAIR.findall(text)))


def terms(text: str) -> tuple[str, ...]:
    """The stems and character pairs of normalized text."""
    if text.isascii():
        return tuple(stems(text))
    return (*stems(text), *bigrams(text))


def chinese_words(text: str) -> list[str]:
    """The dictionary words of normalized text that carry meaning."""
    found = (word for run in CJK_RUN.findall(text) for word in dictionary().words(run))
    return [word for word in found if word not in CHINESE_FILLER]


@lru_cache(maxsize=16384)
def translations(word: str) -> tuple[str, ...]:
    """English stems for a Chinese word, likeliest first."""
    senses = [*_JARGON.get(word, ()), *dictionary().senses(word)]
    return tuple(dict.fromkeys(term for sense in senses for term in stems(normalize(sense))))


_ACTIONS = frozenset(stems(ACTIONS))


def is_action(term: str) -> bool:
    """A verb such as `create` or `创建`, which says nothing of what is acted on."""
    return not _ACTIONS.isdisjoint([term] if term.isascii() else translations(term)[:2])
