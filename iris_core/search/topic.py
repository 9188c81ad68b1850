"""What a user's message is about, and whether a capability is worth a card for it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from iris_core.protocol.capability import Capability
from iris_core.search.document import Document, short_name
from iris_core.search.query import Term
from iris_core.search.terms import chinese_words, is_action, normalize, stems, terms, translations
from iris_core.search.vocabulary import ACTIONS, GENERIC, PASSING, PROGRAMMING

_PROGRAMMING = frozenset(stems(PROGRAMMING))
_PLAIN = frozenset(stems(f"{ACTIONS} {GENERIC} {PASSING}"))
_DESTROYING = frozenset(stems("delete remove kill"))
"""A tool named so is offered only to a message that says so."""
_BEGINNING = frozenset(stems("create navigate"))
_SERVER_WORDS = frozenset(stems("mcp server tool"))

_PLAIN_WEIGHT = 0.35
"""Of a word that is said in passing. It adds to a match, but is never the reason for one."""
_SUBJECT_WEIGHT = 0.32
_BAR = 0.5
"""The least score of a card."""
_BAR_FOR_CODE = 2.0
"""A message about the code at hand seldom needs another tool, and shares many words with them by chance."""
_SHARE_OF_CODE = 0.12
"""With this share of programming words, a message is about code."""
_ONE_WORD = 2.5
# Factors of a score.
_NAMED_SERVER = 2.0
_USED = 1.5
_WHOLE_NAME = 1.5


class Topic:
    def __init__(
        self,
        text: str,
        found: Mapping[str, Term],
        at_hand: Sequence[Document],
        about_code: bool | None = None,
    ) -> None:
        """`at_hand` are the tools that the model can already call."""
        self.text, self._at_hand = text, at_hand
        self._words = terms(normalize(text))
        plain = _PLAIN.union(_PROGRAMMING, *(tool.name for tool in at_hand))
        # In a sentence, a word that no tool has is far more often another word than a typo.
        meant = [term for term in found.values() if term.relation != "typo"]
        passing = [_is_among(term.word, plain) or term.term in _PLAIN for term in meant]
        self.terms = [
            replace(term, weight=term.weight * _PLAIN_WEIGHT) if is_passing else term
            for term, is_passing in zip(meant, passing, strict=True)
        ]
        self._subjects = {
            term.term: term.word
            for term, is_passing in zip(meant, passing, strict=True)
            if not is_passing and term.weight >= _SUBJECT_WEIGHT and not _is_guess(term)
        }
        self._said = {term.term for term in meant if term.relation == "same"}
        self._nameable = {term.term for term in meant if term.relation in ("same", "synonym")}
        self._meant = {term.term for term in meant if not _is_guess(term)}
        if about_code is None:
            words = [*stems(text), *chinese_words(normalize(text))]
            about_code = sum(_is_among(word, _PROGRAMMING) for word in words) >= _SHARE_OF_CODE * len(words)
        self._about_code = about_code

    def part(self, text: str, found: Mapping[str, Term]) -> Topic:
        return Topic(text, found, self._at_hand, self._about_code)

    def fit(self, capability: Capability, document: Document, score: float, *, used: bool) -> float:
        """The score of a card for it; zero if it deserves none."""
        named = self._names_server(document)
        if not named and self._is_done_already(document):
            return 0
        if not self._meant.issuperset(_DESTROYING.intersection(document.name)):
            return 0
        whole_name = len(set(document.name)) > 1 and self._meant.issuperset(document.name)
        score *= (_NAMED_SERVER if named else 1) * (_USED if used else 1) * (_WHOLE_NAME if whole_name else 1)
        bar = _BAR_FOR_CODE if self._about_code else _BAR
        # Keywords are written to route requests, so one is enough.
        keywords = (words for words in document.triggers if not _PROGRAMMING.issuperset(words))
        if named or any(map(self._said.issuperset, keywords)):
            return max(score, bar)
        if whole_name or self._shared(capability, document.heading):
            return score if score >= bar else 0
        # One word of the small print is mostly chance.
        words = len(self._shared(capability, document.description + document.parameters))
        return score if words and score >= bar * (_ONE_WORD if words == 1 else 1) else 0

    def _shared(self, capability: Capability, field: Iterable[str]) -> set[str]:
        """The message's subjects that occur in a field of the capability."""
        words = {self._subjects[term] for term in field if term in self._subjects}
        return {word for word in words if _is_used_by(capability, word)}

    def _names_server(self, document: Document) -> bool:
        name = set(document.server) - _SERVER_WORDS
        if not name or not self._nameable >= name:
            return False
        # `memory` is just a word, but `the memory server` is a name.
        called = any(first in name and second in _SERVER_WORDS for first, second in pairwise(self._words))
        return called or not name.isdisjoint(self._subjects)

    def _is_done_already(self, document: Document) -> bool:
        """Whether all that its name says is said of a tool at hand, as `write_file` is of `write`."""
        name = set(document.name).difference(document.server) or set(document.name)
        return any(name.issubset(tool.heading) for tool in self._at_hand)


def _is_among(word: str, known: frozenset[str]) -> bool:
    senses = stems(word) if word.isascii() else translations(word)[:1]
    return bool(senses) and known.issuperset(senses)


def _is_guess(term: Term) -> bool:
    """`tempo` is no part of the meaning of `temporary`, nor `back` of `backoff`."""
    return term.relation == "prefix" or (term.relation == "compound" and " " not in term.word)


def _is_used_by(capability: Capability, word: str) -> bool:
    """`parking` is what a car park tool is about, but a `gaming` PC has little to do with `new_game`."""
    text = f"{capability.name} {capability.description}"
    return not word.endswith("ing") or word.casefold() in text.casefold()


def named_things(document: Document) -> set[str]:
    """What a tool's name says that it acts on."""
    return {term for term in document.name if not is_action(term)}.difference(document.server)


def begins_work(document: Document, things: set[str]) -> bool:
    """As `create_presentation` does for the other tools of presentations, and `navigate` for a browser's."""
    rest = set(document.name).difference(document.server, things)
    return len(rest) == 1 and rest <= _BEGINNING


def mentions(tool: Capability, other: Capability) -> bool:
    """Whether its definition refers to the other by a name that is more than a word."""
    name = short_name(other)
    return bool(re.search(r"[_-]|[a-z][A-Z]", name)) and name in f"{tool.description} {tool.parameters}"
