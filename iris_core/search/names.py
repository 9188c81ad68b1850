"""Finds the capabilities that a query names outright, and the names closest to a wrong one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from rapidfuzz import fuzz, process

from iris_core.protocol.capability import Capability
from iris_core.protocol.ids import Id
from iris_core.search.document import short_name
from iris_core.search.terms import normalize, spell_out

_LIST_SEPARATOR = re.compile(r"[,;、|\n]")
_WRAPPING = "\"'`()[]<>.?!:。“”"
_ASCII_NAME = re.compile(r"\w[\w:/.-]*\w", re.ASCII)
_IDENTIFIER = re.compile(r"\w[_:/.-]+\w|[a-z0-9][A-Z]")
_NEAR_ENOUGH = 70
_LONGEST_NAME = 300


class Names:
    def __init__(self, capabilities: Sequence[Capability]) -> None:
        self._capabilities = capabilities
        self._rows: dict[str, list[int]] = defaultdict(list)
        for row, capability in enumerate(capabilities):
            for alias in set(map(_comparable, set(_aliases(capability)))) - {""}:
                self._rows[alias].append(row)

    @cached_property
    def _loose(self) -> list[str]:
        return [_loosen(short_name(capability)) for capability in self._capabilities]

    def mentioned(self, query: str) -> list[list[int]]:
        """For each name in the query, the rows that bear it."""
        text = normalize(query)
        if whole := self._lookup(text.strip(), query.strip()):
            return [whole]
        tokens = [
            token
            for piece in map(str.strip, _LIST_SEPARATOR.split(text))
            for token in ([piece] if self._lookup(piece) else piece.split())
        ]
        found = [self._lookup(token) or self._lookup(token.strip(_WRAPPING)) for token in tokens]
        # In a sentence, `search` or `read` is a word. It is a name in a list of names, or in backticks.
        listing = all(rows or _IDENTIFIER.search(token) for token, rows in zip(tokens, found, strict=True))
        groups = []
        for token, rows in zip(tokens, found, strict=True):
            if not rows:  # Chinese text and punctuation touch a name with no space between
                groups += [
                    self._lookup(name) for name in _ASCII_NAME.findall(token) if _IDENTIFIER.search(name)
                ]
            elif listing or token.startswith("`") or _IDENTIFIER.search(token):
                groups.append(rows)
        return [list(rows) for rows in dict.fromkeys(map(tuple, groups)) if rows]

    def _lookup(self, name: str, spelling: str = "") -> list[int]:
        """Rows with this normalized name; of several, those that spell it the same way."""
        if not (rows := self._rows.get(name.casefold())):
            return []
        return [row for row in rows if (spelling or name) in _aliases(self._capabilities[row])] or rows

    def near(self, name: str) -> Iterator[tuple[int, float]]:
        """Rows with a similar name and the similarity from 0 to 1, closest first."""
        name = name[:_LONGEST_NAME]
        whole = _loosen(name)
        tails = {whole, _loosen(re.split(r"__|[:/]", name)[-1]), _loosen(name.rpartition(".")[2])} - {""}
        similarity: dict[int, float] = {}
        for tail in tails:
            for scorer, trust in ((fuzz.ratio, 1), (fuzz.token_set_ratio, 0.8)):
                close = process.extract(
                    tail, self._loose, scorer=scorer, score_cutoff=_NEAR_ENOUGH, limit=None
                )
                for _, score, row in close:
                    similarity[row] = max(similarity.get(row, 0), score * trust)
        # The whole name decides between servers that have a tool of the same name.
        for row, score in similarity.items():
            similarity[row] = (
                0.8 * score + 0.2 * fuzz.ratio(whole, _loosen(self._capabilities[row].name))
            ) / 100
        return iter(sorted(similarity.items(), key=lambda entry: (-entry[1], entry[0])))


def _aliases(capability: Capability) -> tuple[str, ...]:
    own = Id(capability.id)
    return own, capability.name, short_name(capability), own.spoken if own.server else own


def _comparable(name: str) -> str:
    return normalize(name[:_LONGEST_NAME]).casefold()


def _loosen(name: str) -> str:
    return spell_out(normalize(name[:_LONGEST_NAME])).casefold()
