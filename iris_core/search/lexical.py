"""Scores every capability against weighted terms."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

import bm25s
import numpy as np
from numpy.typing import NDArray

from iris_core.search.document import Document

Scores = NDArray[np.float64]
Postings = tuple[NDArray[np.int64], Scores]


class _View(NamedTuple):
    terms: Callable[[Document], tuple[str, ...]]
    weight: float
    length_penalty: float


# Two BM25 indexes. The heading lets a tool with a long manual compete with a tool that has one line.
_HEADING = _View(lambda d: d.heading, 0.35, 0.7)
_WHOLE = _View(lambda d: d.name + d.keywords + d.server + d.summary + d.description + d.parameters, 0.65, 0.4)
_SATURATION = 1.5
_NAME_BONUS = 0.7
_KEYWORD_SHARE = 0.7
"""A keyword is nearly another name."""
_ROW_BITS = 32


class Lexical:
    def __init__(self, documents: Sequence[Document]) -> None:
        self._size = len(documents)
        ids: dict[str, int] = defaultdict(count().__next__)
        cells, self._values = _merge(_weigh(_WHOLE, documents, ids), _weigh(_HEADING, documents, ids))
        self._ids = dict(ids)
        self._offsets: list[int] = np.searchsorted(cells, np.arange(len(ids) + 1) << _ROW_BITS).tolist()
        self._rows = np.bitwise_and(cells, (1 << _ROW_BITS) - 1, out=cells)
        self._name_shares = self._share_names(documents)
        # The score of one mention of a term that one capability has, so that scores mean the same
        # in a catalog of any size.
        self._unit = math.log(1 + (self._size + 0.5) / 1.5) / (1 + _SATURATION)
        self.vocabulary = self._ids.keys()

    def _postings(self, term: str) -> Postings:
        column = self._ids[term]
        span = slice(self._offsets[column], self._offsets[column + 1])
        return self._rows[span], self._values[span]

    def frequency(self, term: str) -> int:
        return len(self._postings(term)[0])

    def _share_names(self, documents: Sequence[Document]) -> dict[str, Postings]:
        """How much of each name a term makes up; a rare word is more of a name than `get` is."""
        named = {term for document in documents for term in document.name}
        rarity = {term: math.log(1 + self._size / self.frequency(term)) for term in named}
        shares: dict[str, dict[int, float]] = defaultdict(dict)
        for row, document in enumerate(documents):
            for keyword in document.triggers:
                for term in keyword:
                    shares[term][row] = _KEYWORD_SHARE / len(keyword)
            distinct = dict.fromkeys(document.name)
            total = sum(rarity[term] for term in distinct)
            for term in distinct:
                shares[term][row] = max(rarity[term] / total, shares[term].get(row, 0))
        return {term: (np.array([*found]), np.array([*found.values()])) for term, found in shares.items()}

    def score(self, words: Sequence[Mapping[str, float]]) -> Scores:
        """Each capability's score, raised by the share of its name that the words cover.

        A word is given as weighted alternatives. It counts once, by the one that fits a capability best.
        """
        text, named = np.zeros(self._size), np.zeros(self._size)
        for alternatives in words:
            raised = []
            for term, weight in alternatives.items():
                rows, values = self._postings(term)
                raised.append((rows, text.take(rows) + values * weight))
                if shares := self._name_shares.get(term):
                    np.add.at(named, shares[0], shares[1] * min(weight, 1))
            rows, scores = raised.pop()
            text[rows] = scores
            for rows, scores in raised:
                np.maximum.at(text, rows, scores)
        return text * (1 + _NAME_BONUS * named) / self._unit


def _weigh(view: _View, documents: Sequence[Document], ids: dict[str, int]) -> Postings:
    """A view's BM25 weights, by cell: the term's id and the row in one ascending number."""
    corpus = [list(map(ids.__getitem__, view.terms(document))) for document in documents]
    if not any(corpus):
        return np.empty(0, np.int64), np.empty(0)
    bm25 = bm25s.BM25(k1=_SATURATION, b=view.length_penalty)
    matrix = bm25.build_index_from_ids(list(ids.values()), corpus, show_progress=False)
    cells = np.repeat(np.arange(len(ids)) << _ROW_BITS, np.diff(matrix["indptr"]))
    cells += matrix["indices"]
    return cells, np.multiply(matrix["data"], view.weight, dtype=np.float64)


def _merge(large: Postings, small: Postings) -> Postings:
    """The sum of two sparse matrices, without the memory that sorting them together would take."""
    (cells, values), (more_cells, more_values) = large, small
    places = np.searchsorted(cells, more_cells)
    new = places == np.searchsorted(cells, more_cells, side="right")
    values[places[~new]] += more_values[~new]
    return np.insert(cells, places[new], more_cells[new]), np.insert(values, places[new], more_values[new])
