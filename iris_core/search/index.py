"""The one ranker behind search, cards and name suggestions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

import numpy as np

from iris_core.protocol.capability import Capability, Kind
from iris_core.search.document import FIELDS, Document, analyze
from iris_core.search.lexical import Lexical, Scores
from iris_core.search.message import clauses, prose, without_code_names
from iris_core.search.names import Names
from iris_core.search.query import MAX_QUERY_CHARS, Expander, Relation, Term, alternatives
from iris_core.search.semantic import Semantic
from iris_core.search.terms import is_verb
from iris_core.search.topic import Topic, begins_work, mentions, named_things

# Lexical scores count mentions of rare words; semantic ones count standard deviations.
_LEXICAL_WEIGHT = 0.6
_MEANING_ALONE = 2.0
"""How far above chance the best meaning must stand when no word matches; less is a true miss."""
_MEANING_AS_EVIDENCE = 0.5
_MEANING_BAR = 0.5
"""Meaning below this distance from chance counts against a card."""
_SHARE_OF_BEST = 0.25
_CARDS_A_SERVER = 3
_GOOD_FIT, _LONG_SHOTS = 1.0, 3
"""A weaker fit gets a card only while there are fewer cards than this."""
_MOST_SIBLINGS = 4
_SHORTLIST = 48
_VERB_ALONE = 0.25
"""What is left of a score when only a verb such as `create` matches, and the query said more."""
_SLIGHT_EVIDENCE, _LEAST_SHARE = 0.01, 0.3
_SURE_EVIDENCE, _SURE_LEAD = 2.5, 1.4


@dataclass(frozen=True)
class Hit:
    capability: Capability
    score: float
    exact: bool
    """The query holds its id or name."""
    evidence: float = 0.0
    """Like `score`, but comparable between queries, and nothing for a verb alone."""


@dataclass(frozen=True)
class Match:
    word: str
    """As in the query."""
    term: str
    """As in the index."""
    relation: Relation
    weight: float
    fields: list[str]


@dataclass(frozen=True)
class Explanation:
    rank: int | None
    """From 1; None when the capability is unknown, excluded or not matched."""
    score: float
    exact: bool
    lexical: float
    semantic: float | None
    """None while search is lexical only. Otherwise `score` is the sum of the two parts."""
    matches: list[Match]
    corrections: dict[str, str]


@dataclass(frozen=True)
class _Ranking:
    terms: dict[str, Term]
    named: list[list[int]]
    lexical: Scores
    semantic: Scores | None
    total: Scores
    """Zero for what does not match."""
    evidence: Scores


class Index:
    """Safe to query from any thread. The order of the catalog does not affect any result."""

    def __init__(self, capabilities: Sequence[Capability], *, reuse: Iterable[Index] = ()) -> None:
        """`reuse` names indexes of similar catalogs, whose unchanged entries are not analyzed again."""
        self.capabilities = tuple(sorted(capabilities, key=lambda capability: capability.id))
        known = {c: d for other in reuse for c, d in zip(other.capabilities, other._documents, strict=True)}
        reused = [known.get(entry) for entry in self.capabilities]
        fresh = iter(analyze([c for c, d in zip(self.capabilities, reused, strict=True) if d is None]))
        self._documents: list[Document] = [document or next(fresh) for document in reused]
        self._rows = {capability.id: row for row, capability in enumerate(self.capabilities)}
        self._families: dict[str, list[int]] = defaultdict(list)
        for row, capability in enumerate(self.capabilities):
            if capability.kind != "skill" and (family := capability.group or capability.server):
                self._families[family].append(row)
        self._lexical = Lexical(self._documents)
        self._expander = Expander(self._lexical)
        self._names = Names(self.capabilities)
        self.semantic: Semantic | None = None
        """Set by the library once every capability has a vector."""

    def search(
        self, query: str, *, limit: int = 8, kind: Kind | None = None, exclude: AbstractSet[str] = frozenset()
    ) -> list[Hit]:
        """Exact ids and names first, then by score. Text past MAX_QUERY_CHARS is not read."""
        return list(islice(self._hits(self._rank(query), self._filter(exclude, kind)), limit))

    def suggest(
        self,
        message: str,
        *,
        limit: int,
        exclude: AbstractSet[str] = frozenset(),
        visible: AbstractSet[str] = frozenset(),
        used: AbstractSet[str] = frozenset(),
    ) -> list[Hit]:
        """What a user's message is about. Each request in it takes its turn.

        Nothing is suggested that one of the `visible` tools does. Tools that were `used` before come first.
        """
        text, allowed = prose(message), self._filter(exclude | visible)
        at_hand = [self._documents[self._rows[i]] for i in visible if i in self._rows]
        named = [row for rows in self._names.mentioned(text) for row in rows if allowed(row)]
        text = without_code_names(text)
        whole = Topic(text, self._expander.expand(text), at_hand)
        parts = [whole.part(clause, self._expander.expand(clause)) for clause in clauses(text)]
        turns = [self._about(topic, allowed, used) for topic in (whole, *parts)]
        hits = {row: Hit(self.capabilities[row], 0.0, exact=True) for row in named}
        servers: Counter[str] = Counter()
        for row, score in filter(None, chain(*zip_longest(*turns))):
            server = self.capabilities[row].server
            if score < _GOOD_FIT and len(hits) >= _LONG_SHOTS:
                continue
            if row not in hits and (not server or servers[server] < _CARDS_A_SERVER):
                servers[server] += 1
                hits[row] = Hit(self.capabilities[row], score, exact=False)
        return list(hits.values())[:limit]

    def _about(
        self, topic: Topic, allowed: Callable[[int], bool], used: AbstractSet[str]
    ) -> list[tuple[int, float]]:
        """Rows that fit the topic well, with their scores, best first."""
        scores = self._lexical.score(alternatives(topic.terms))
        if self.semantic and scores.any():
            scores += _MEANING_AS_EVIDENCE * (self.semantic.score(topic.text).above_chance - _MEANING_BAR)
        fits = []
        for row in islice(filter(allowed, _best_first(scores)), _SHORTLIST):
            capability = self.capabilities[row]
            if fit := topic.fit(capability, self._documents[row], scores[row], used=capability.id in used):
                fits.append((row, fit))
        fits.sort(key=lambda entry: -entry[1])
        return [(row, fit) for row, fit in fits if fit >= _SHARE_OF_BEST * fits[0][1]]

    def siblings(self, capability_id: str) -> list[Capability]:
        """The tools of its family that it mentions or needs first, and those that are named alike."""
        row = self._rows[capability_id]
        tool, things = self.capabilities[row], named_things(self._documents[row])
        family = [other for other in self._families[tool.group or tool.server] if other != row]
        shared = {o: things & named_things(self._documents[o]) for o in family}
        spread = Counter(chain(*shared.values()))
        closeness = {
            o: mentions(tool, self.capabilities[o])
            + begins_work(self._documents[o], things)
            + sum(1 / spread[thing] for thing in shared[o])
            for o in family
        }
        close = (o for o in family if closeness[o] >= 1 / _MOST_SIBLINGS or len(family) <= _MOST_SIBLINGS)
        return [self.capabilities[o] for o in sorted(close, key=lambda o: -closeness[o])[:_MOST_SIBLINGS]]

    def nearest(self, name: str, *, limit: int = 3, exclude: AbstractSet[str] = frozenset()) -> list[Hit]:
        """What a mistyped or unknown tool name may have meant: similar names, or else similar words."""
        allowed = self._filter(exclude)
        near = islice((entry for entry in self._names.near(name) if allowed(entry[0])), limit)
        hits = [Hit(self.capabilities[row], score, exact=False) for row, score in near]
        return hits or self.search(name, limit=limit, exclude=exclude)

    def explain(
        self, query: str, capability_id: str, *, exclude: AbstractSet[str] = frozenset()
    ) -> Explanation:
        ranking = self._rank(query)
        corrections = {term.word: term.term for term in ranking.terms.values() if term.relation == "typo"}
        if (row := self._rows.get(capability_id)) is None:
            return Explanation(None, 0.0, False, 0.0, None, [], corrections)
        hits = enumerate(self._hits(ranking, self._filter(exclude)), 1)
        rank = next((rank for rank, hit in hits if hit.capability.id == capability_id), None)
        document = self._documents[row]
        matches = [
            Match(term.word, term.term, term.relation, round(term.weight, 3), where)
            for term in sorted(ranking.terms.values(), key=lambda term: -term.weight)
            if (where := [field for field in FIELDS if term.term in getattr(document, field)])
        ]
        return Explanation(
            rank=rank,
            score=float(ranking.total[row]),
            exact=any(row in rows for rows in ranking.named),
            lexical=float(ranking.lexical[row]),
            semantic=None if ranking.semantic is None else float(ranking.semantic[row]),
            matches=matches,
            corrections=corrections,
        )

    def _filter(self, exclude: AbstractSet[str], kind: Kind | None = None) -> Callable[[int], bool]:
        return lambda row: (entry := self.capabilities[row]).id not in exclude and kind in (None, entry.kind)

    def _rank(self, query: str) -> _Ranking:
        query = query[:MAX_QUERY_CHARS]
        terms = self._expander.expand(query)
        named = self._names.mentioned(query)
        lexical = self._lexical.score(alternatives(terms.values()))
        only_verbs = is_verb(query)
        subjects = [term for term in terms.values() if only_verbs or not is_verb(term.word)]
        on_subject = self._lexical.score(alternatives(subjects)) > 0
        lexical[~on_subject] *= _VERB_ALONE
        if (semantic := self.semantic) is None or not self.capabilities or not any(map(str.isalpha, query)):
            return _Ranking(terms, named, lexical, None, total=lexical, evidence=lexical * on_subject)
        standing, above_chance, gibberish = semantic.score(query)
        matched = lexical > 0
        if not gibberish and (matched.any() or above_chance.max() > _MEANING_ALONE):
            matched |= above_chance > 0
        evidence = lexical * on_subject + _MEANING_AS_EVIDENCE * (above_chance - _MEANING_BAR)
        evidence[on_subject] = np.maximum(evidence[on_subject], _SLIGHT_EVIDENCE)
        lexical = lexical * _LEXICAL_WEIGHT
        return _Ranking(terms, named, lexical, standing, np.where(matched, lexical + standing, 0), evidence)

    def _hits(self, ranking: _Ranking, allowed: Callable[[int], bool]) -> Iterator[Hit]:
        total = ranking.total
        # Names take turns, so that one shared by many servers leaves room for the others.
        groups = [sorted(filter(allowed, rows), key=lambda row: -total[row]) for rows in ranking.named]
        exact = dict.fromkeys(row for turn in zip_longest(*groups) for row in turn if row is not None)
        for row in exact:
            yield Hit(self.capabilities[row], float(total[row]), True, float(ranking.evidence[row]))
        for row in _best_first(total):
            if row not in exact and allowed(row):
                yield Hit(self.capabilities[row], float(total[row]), False, float(ranking.evidence[row]))


def without_padding(hits: Sequence[Hit]) -> list[Hit]:
    """The first hits, down to the last that is not far weaker than the best."""
    bar = _LEAST_SHARE * max((hit.evidence for hit in hits), default=0)
    kept = [place for place, hit in enumerate(hits, 1) if hit.exact or hit.evidence > max(bar, 0)]
    return list(hits[: max(kept, default=0)])


def is_confident(hits: Sequence[Hit]) -> bool:
    """Whether the first hit is named outright, or is good and well ahead of the rest."""
    best, *rest = hits
    if best.exact:
        return not any(hit.exact for hit in rest)
    return best.evidence >= max([_SURE_EVIDENCE, *(_SURE_LEAD * hit.evidence for hit in rest)])


def _best_first(scores: Scores) -> Iterator[int]:
    """Rows that match, ties in row order. The long tail is sorted only if someone reads that far."""
    rows = np.flatnonzero(scores > 0)
    found = scores[rows]
    bar = np.partition(found, -_SHORTLIST)[-_SHORTLIST] if len(rows) > _SHORTLIST else 0
    for part in (found >= bar, found < bar):
        yield from rows[part][np.argsort(-found[part], kind="stable")].tolist()
