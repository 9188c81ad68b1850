"""Scores every capability by how close its meaning is to a query's."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from iris_core.search.lexical import Scores
from iris_core.search.terms import WORD, word_stems

Vector = NDArray[np.float32]

# Encoding time grows with length, and lexical ranking reads the whole query anyway.
_QUERY_TOKENS = 40
_LONG_QUERY_CHARS = 160
# A vague description is somewhat close to every query.
_VAGUENESS_PENALTY = 0.3

_NONSENSE = ("qzxv jkwp", "asdfghjkl", "xyzzy plugh 12345", "qwerty zzz", "xkq7zzv42")
# A model finds something nearest to any text. These ask for nothing, so they show how close a
# capability comes by chance, whatever the scale of the model's similarities.
PROBES = (
    *_NONSENSE,
    "hello",
    "thanks, please continue",
    "Can you help me with this?",
    "I do not understand why that happens",
    "好的，谢谢",
    "帮我看看这个是怎么回事",
)


class Meaning(NamedTuple):
    standing: Scores
    """How far each capability stands above the last, in standard deviations."""
    above_chance: Scores
    gibberish: bool
    """The query is closer to nonsense than to any capability."""


class Encoder(Protocol):
    def encode(self, text: str, max_tokens: int = ...) -> Vector: ...


class Semantic:
    def __init__(self, encoder: Encoder, vectors: Vector, probes: Vector) -> None:
        self._encoder = encoder
        self._vectors = vectors
        self._nonsense = probes[: len(_NONSENSE)]
        self._chance = np.max([self._similarity(probe) for probe in probes], axis=0)

    def _similarity(self, vector: Vector) -> Scores:
        # Not `@`: BLAS would wake a pool of threads for a millisecond of work.
        return np.asarray(np.einsum("ij,j->i", self._vectors, vector), np.float64)

    def score(self, query: str) -> Meaning:
        if len(query) > _LONG_QUERY_CHARS:
            query = " ".join(WORD.sub(lambda word: word[0] if word_stems(word[0]) else "", query).split())
        vector = self._encoder.encode(query, _QUERY_TOKENS)
        similarity = self._similarity(vector)
        spread = max(float(similarity.std()), 0.01)
        standing = (similarity - _VAGUENESS_PENALTY * self._chance) / spread
        gibberish = bool((self._nonsense @ vector).max() > similarity.max())
        return Meaning(standing - standing.min() + 0.01, (similarity - self._chance) / spread, gibberish)
