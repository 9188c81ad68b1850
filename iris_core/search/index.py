"""The one ranker behind search, cards and name suggestions."""

import re
from collections.abc import Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass

import bm25s
import numpy as np
import Stemmer
from rapidfuzz import fuzz, process

from iris_core.capability import Capability, Kind


@dataclass(frozen=True)
class Hit:
    capability: Capability
    score: float
    exact: bool
    strong: bool


@dataclass(frozen=True)
class Explanation:
    rank: int | None
    score: float


def _terms(text: str) -> list[str]:
    words = re.findall(r"[a-z0-9]+", re.sub(r"([a-z])([A-Z])", r"\1 \2", text).lower())
    words = [word for word in words if word not in bm25s.stopwords.STOPWORDS_EN_PLUS]
    return [*Stemmer.Stemmer("english").stemWords(words), *re.findall(r"(?=([一-鿿]{2}))", text)]


class Index:
    def __init__(self, capabilities: Sequence[Capability]) -> None:
        self.capabilities = tuple(capabilities)
        self._bm25 = bm25s.BM25()
        texts = [" ".join((c.name, c.name, c.description, *c.keywords)) for c in capabilities]
        self._bm25.index([["_", *_terms(text)] for text in [*texts, ""]], show_progress=False)

    def search(
        self, query: str, *, limit: int = 8, kind: Kind | None = None, exclude: AbstractSet[str] = frozenset()
    ) -> list[Hit]:
        words = set(re.split(r"[\s,]+", query))
        scores = self._bm25.get_scores(_terms(query) or ["?"])
        hits = []
        for row in np.argsort(-scores[:-1], kind="stable"):
            found = self.capabilities[row]
            exact = found.id in words or ("_" in found.name and found.name in words)
            if (exact or scores[row] > 0) and found.id not in exclude and kind in (None, found.kind):
                hits.append(Hit(found, float(scores[row]), exact, bool(exact or scores[row] > 1)))
        return sorted(hits, key=lambda hit: not hit.exact)[:limit]

    def suggest(self, message: str, *, limit: int, exclude: AbstractSet[str] = frozenset()) -> list[Hit]:
        return [hit for hit in self.search(message[:4000], limit=limit, exclude=exclude) if hit.strong]

    def nearest(self, name: str, *, limit: int = 3, exclude: AbstractSet[str] = frozenset()) -> list[Hit]:
        names = {row: c.name for row, c in enumerate(self.capabilities) if c.id not in exclude}
        found = process.extract(name, names, scorer=fuzz.WRatio, limit=limit, score_cutoff=70)
        return [Hit(self.capabilities[row], score / 100, False, False) for _, score, row in found]

    def explain(
        self, query: str, capability_id: str, *, exclude: AbstractSet[str] = frozenset()
    ) -> Explanation:
        for rank, hit in enumerate(self.search(query, limit=len(self.capabilities), exclude=exclude), 1):
            if hit.capability.id == capability_id:
                return Explanation(rank, hit.score)
        return Explanation(None, 0.0)
