"""What recent sessions suggest changing, each with its effect as replayed through the engine."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import numpy as np

from iris_core.base.text import plural, tr
from iris_core.config.prices import Currency
from iris_core.config.settings import Config
from iris_core.insight.actions import Action
from iris_core.insight.columns import Ints
from iris_core.insight.costs import total
from iris_core.insight.ledger import Ledger
from iris_core.insight.money import SMALLEST, money
from iris_core.insight.pricing import Pricing
from iris_core.insight.replay import Replayer
from iris_core.insight.states import State
from iris_core.insight.timeline import Timeline
from iris_core.journal.reader import JournalReader
from iris_core.protocol import events
from iris_core.protocol.ids import Id

RECENT_SESSIONS = 30
_EACH_KIND, _CANDIDATES = 5, 12
_SESSIONS_TO_PIN, _SESSIONS_TO_DENY = 2, 3
_SEARCHES_READ = 200
_STEPS_TO_FOLLOW_UP = 6
"""What the model activates within this many steps of a search is what it was looking for."""


@dataclass(frozen=True)
class Effect:
    """Over the sessions that were replayed. It is an estimate: the model might have acted otherwise."""

    steps_saved: int = 0
    characters: int = 0
    """Added to the latest session's first request; negative if removed."""
    ceiling: int = 0
    """The same for its native request."""
    saved: float | None = None
    """In the currency of the pricing."""
    rank_before: int | None = None
    rank_after: int | None = None
    results: int | None = None
    """How many a failed search gives today."""


@dataclass(frozen=True)
class Advice:
    kind: Literal["pin", "unused", "search"]
    subject: str
    """An id, or the query."""
    sessions: int
    out_of: int
    effect: Effect
    action: Action | None

    @property
    def title(self) -> str:
        return {
            "pin": tr("Pin {name}"),
            "unused": tr("{name} was never used"),
            "search": tr("The search “{name}” failed"),
        }[self.kind].format(name=self.subject)

    def money(self, currency: Currency) -> str:
        if abs(saved := self.effect.saved or 0) < SMALLEST:
            return ""
        text = tr("Saves about {amount}") if saved > 0 else tr("Costs about {amount} more")
        return text.format(amount=money(abs(saved), currency))

    @property
    def text(self) -> str:
        effect = self.effect
        if self.kind == "pin":
            text = tr(
                "The model had to reach for it in {needed} of {sessions}. "
                "In a replay, the pin saves {steps} and adds {size} characters to each request."
            )
        elif self.kind == "unused":
            text = tr(
                "No call in {sessions}. In a replay without it, "
                "each request is {size} characters shorter with Iris, and {ceiling} shorter natively."
            )
        elif self.action:
            text = tr(
                "The model then used {target}. Replayed with these search words, that is result {rank}."
            )
        elif effect.results:
            text = tr(
                "The model took none of the results, and a replay finds nothing new. "
                "A provider or server for it may be missing."
            )
        else:
            text = tr("Replayed, it still finds nothing. A provider or server for it may be missing.")
        return text.format(
            needed=self.sessions,
            sessions=plural(
                "{count} session", "{count:,} sessions", self.out_of if self.kind == "pin" else self.sessions
            ),
            steps=plural("{count} step", "{count:,} steps", effect.steps_saved),
            size=f"{abs(effect.characters):,}",
            ceiling=f"{abs(effect.ceiling):,}",
            target=self.action.target if self.action else "",
            rank=effect.rank_after,
        )


def advise(journal: JournalReader, config: Config, pricing: Pricing | None = None) -> list[Advice]:
    """From the latest local sessions. What `config` already does is not advised."""
    ledgers: list[Ledger] = []
    for row in islice((row for row in journal.sessions() if row.steps and not row.imported), RECENT_SESSIONS):
        timeline = Timeline.load(journal, row.id, like=ledgers[-1].timeline if ledgers else None)
        if len(timeline.steps):
            ledgers.append(Ledger.of(timeline, pricing or Pricing.of(config.iris)))
    replayer = Replayer(config)
    kinds = (_pins, _unused_servers, _failed_searches)
    return [advice for kind in kinds for advice in islice(kind(ledgers, replayer), _EACH_KIND)]


def _pins(ledgers: Sequence[Ledger], replayer: Replayer) -> Iterator[Advice]:
    shaped = [ledger for ledger in ledgers if ledger.timeline.steps.engaged.any()]
    reaches = [_reaches(ledger.timeline) for ledger in shaped]
    counts = Counter(i for found in reaches for i in found if Id(i).kind != "skill")
    for capability_id, count in counts.most_common(_CANDIDATES):
        if count < _SESSIONS_TO_PIN:
            return
        action, steps_saved, sizes, savings = Action("pin", capability_id), 0, [], []
        for ledger, found in zip(shaped, reaches, strict=True):
            timeline = ledger.timeline
            before, after = replayer.opening(timeline), replayer.opening(timeline, action)
            if capability_id not in after.visible - before.visible:
                continue
            spared = found.get(capability_id, [])
            steps_saved += len(spared)
            sizes.append(after.size - before.size)
            added = np.where(_is_visible(timeline, capability_id) | ~timeline.steps.engaged, 0, sizes[-1])
            # A tool that came later was billed once as a cache miss all the same.
            cost = _price(ledger, added, missed=bool(added[-1]))
            savings.append(ledger.extra_cost[spared].sum() - cost)
        saved = total(np.array(savings))
        # A step costs time as well, so a tool that most sessions need is worth a little money.
        if steps_saved and ((saved or 0) > 0 or 2 * count >= len(shaped)):
            yield Advice(
                "pin", capability_id, count, len(shaped), Effect(steps_saved, sizes[0], 0, saved), action
            )


def _reaches(timeline: Timeline) -> dict[str, list[int]]:
    """For each capability that the model fetched and then used: the places of steps spent on it alone."""
    steps, calls = timeline.steps, timeline.calls
    worked = {calls.names[name] for name in np.unique(calls.name[~calls.failed])}
    fetched: dict[int, list[str]] = defaultdict(list)
    for event in timeline.of_kind(events.Activated):
        if event.cause in ("model", "recovery"):
            fetched[steps.place(event.step)] += event.ids
    reaches: dict[str, list[int]] = {}
    for place, ids in fetched.items():
        # A pack comes whole; had its one used tool been there, the model would not have asked.
        used = [i for i in ids if i in worked]
        first = place
        while first > 0 and steps.extra[first - 1] and first - 1 not in fetched:
            first -= 1
        alone = len(used) == 1 and place >= 0 and steps.extra[place]
        reaches |= {i: list(range(first, place + 1)) if alone else [] for i in used}
    return reaches


def _unused_servers(ledgers: Sequence[Ledger], replayer: Replayer) -> Iterator[Advice]:
    offered: dict[str, list[Ledger]] = defaultdict(list)
    sizes: Counter[str] = Counter()
    used: set[str] = set()
    for ledger in ledgers:
        timeline = ledger.timeline
        now, lazy = timeline.at(timeline.last), set(timeline.standing(timeline.last).lazy)
        used.update(Id(name).server for name in timeline.calls.names)
        present = now.state >= State.HIDDEN
        # A lazy server costs nothing until it is activated.
        present[[timeline.rows[i] for i in lazy if i in timeline.rows]] = False
        for group, size in zip(timeline.groups, np.bincount(now.group, now.size * present), strict=False):
            if size and Id(group).is_server:
                offered[group].append(ledger)
                sizes[group] += int(size)
    idle = [s for s, _ in sizes.most_common() if s not in used and len(offered[s]) >= _SESSIONS_TO_DENY]
    for server in idle[:_CANDIDATES]:
        action, changes, savings = Action("deny", server), [], []
        for ledger in offered[server]:
            before, after = replayer.opening(ledger.timeline), replayer.opening(ledger.timeline, action)
            changes.append((after.size - before.size, after.ceiling - before.ceiling))
            savings.append(
                -_price(ledger, np.where(ledger.timeline.steps.engaged, *changes[-1]), missed=True)
            )
        if changes[0][1]:
            effect = Effect(0, min(changes[0][0], 0), changes[0][1], total(np.array(savings)))
            yield Advice("unused", server, len(offered[server]), len(ledgers), effect, action)


def _failed_searches(ledgers: Sequence[Ledger], replayer: Replayer) -> Iterator[Advice]:
    failures: dict[tuple[str, str | None], list[tuple[Timeline, events.Searched]]] = defaultdict(list)
    for timeline in (ledger.timeline for ledger in ledgers):
        for search in timeline.of_kind(events.Searched)[-_SEARCHES_READ:]:
            # The model has yet to act on a search in the last step.
            if search.query and search.step < timeline.last and not _was_taken(timeline, search):
                failures[search.query.casefold(), _wanted(timeline, search)].append((timeline, search))
    commonest = sorted(failures.items(), key=lambda item: (not item[0][1], -len(item[1])))
    for (_, wanted), cases in commonest[:_CANDIDATES]:
        (timeline, search), sessions = cases[0], len({t.session.id for t, _ in cases})
        if not wanted:
            today = replayer.search(ledgers[0].timeline, search)
            # A result that the catalog has gained since may be what was missing.
            if all(timeline.capability(i, search.step) for i in today.ranking[:1]):
                yield Advice(
                    "search", search.query, sessions, len(ledgers), Effect(results=today.returned), None
                )
        elif wanted not in (today := replayer.search(timeline, search)).ranking[: today.returned]:
            action = Action("keywords", wanted, words=search.query)
            mended = replayer.search(timeline, search, action)
            if wanted in mended.ranking[: mended.returned]:
                effect = Effect(rank_before=_rank(today, wanted), rank_after=_rank(mended, wanted))
                yield Advice("search", search.query, sessions, len(ledgers), effect, action)


def _sequel(timeline: Timeline, search: events.Searched) -> list[str]:
    """What the model called with success in the next few steps of the turn."""
    steps, calls = timeline.steps, timeline.calls
    place = max(steps.place(search.step), 0)
    ahead = slice(place, place + _STEPS_TO_FOLLOW_UP + 1)
    span = calls.span(search.step, int(steps.step[ahead][steps.turn[ahead] == steps.turn[place]][-1]))
    return [calls.names[name] for name in calls.name[span][~calls.failed[span]]]


def _was_taken(timeline: Timeline, search: events.Searched) -> bool:
    later = range(search.step, search.step + _STEPS_TO_FOLLOW_UP + 1)
    activations = (e for e in timeline.of_kind(events.Activated) if e.step in later and e.cause == "model")
    taken = {*_sequel(timeline, search), *(i for e in activations for i in (e.detail, *e.ids))}
    return not taken.isdisjoint(search.ranking[: search.returned])


def _wanted(timeline: Timeline, search: events.Searched) -> str | None:
    """The first tool that the model went on to use, of those that were hidden when it searched."""
    states, rows = timeline.at(search.step).state, timeline.rows
    return next((i for i in _sequel(timeline, search) if i in rows and states[rows[i]] < State.STAGED), None)


def _rank(search: events.Searched, capability_id: str) -> int | None:
    return search.ranking.index(capability_id) + 1 if capability_id in search.ranking else None


def _is_visible(timeline: Timeline, capability_id: str) -> np.ndarray:
    spans, steps = timeline.spans, timeline.steps.step
    visible = np.zeros(len(steps), bool)
    for place in np.flatnonzero((spans.row == timeline.rows[capability_id]) & (spans.state == State.VISIBLE)):
        visible |= (spans.start[place] <= steps) & (steps < spans.end[place])
    return visible


def _price(ledger: Ledger, characters: Ints, *, missed: bool) -> float:
    """Of characters in each request's prefix; `missed` bills the first request's as a cache miss."""
    tokens, bill = ledger.own.native.rate * characters, ledger.own.bill
    return float((tokens * bill.hit).sum() + missed * tokens[0] * bill.premium[0])
