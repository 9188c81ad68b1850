"""Plays a working day natively and under Iris. Its sessions share a prompt cache, as DeepSeek's do."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, product
from typing import get_args

from iris_core.base.model import compact
from iris_core.disclosure.wording import CALL
from iris_core.rig.prompt import cached_length, render
from iris_core.rig.replies import Call
from iris_core.rig.requests import Request
from iris_core.rig.rig import Rig
from iris_desktop.bench.catalog import Servers, generated_servers
from iris_desktop.bench.matrix import FLASH, PRO, ROUTES
from iris_desktop.bench.player import Player
from iris_desktop.bench.records import Billed, Catalog, Route, WarmPair, Work
from iris_desktop.bench.scripted import harnesses, play_turn
from iris_desktop.bench.workload import Turn, warm_turns

SESSIONS = 5
PAIRS: tuple[tuple[Work, Route], ...] = tuple(product(get_args(Work), ROUTES))
OUTPUT = 600
"""Characters that a model writes at each step, its thinking included."""


def play_days(catalogs: Iterable[Catalog], own: Servers, sessions: int) -> Iterator[WarmPair]:
    for catalog in catalogs:
        with harnesses(own if catalog.source else generated_servers(catalog.tools)) as rigs:
            numbers = count()
            for work, route in PAIRS:
                days = {side: _Day(rig, work, route) for side, rig in rigs.items()}
                for _ in range(sessions):
                    turns = warm_turns(work, next(numbers))
                    for day in days.values():
                        day.play(turns)
                bills = {side: day.bills() for side, day in days.items()}
                yield WarmPair(catalog=catalog, work=work, route=route, sessions=sessions, **bills)


class _Day:
    """One side's sessions, and the cache that they share."""

    def __init__(self, rig: Rig, work: Work, route: Route) -> None:
        self._rig, self._work, self._route = rig, work, route
        self._mode = "ptc" if work == "code" else "standard"
        self._other: Route = PRO if route == FLASH else FLASH
        self._cache: dict[Route, list[str]] = defaultdict(list)
        self._sums: dict[Route, Counter[str]] = defaultdict(Counter)
        # The day's first session pays for the prefix. The benchmark of a cold cache bills that one.
        for warmed in (route, self._other) if work == "model" else (route,):
            play_turn(rig.chat(mode=self._mode, model=warmed), Player(), Turn("Hello", []), self._bill)
        self._sums.clear()

    def play(self, turns: list[Turn]) -> None:
        chat, player = self._rig.chat(mode=self._mode, model=self._route), Player()
        for number, turn in enumerate(turns):
            if number and self._work == "model":
                chat.select_model(self._other)
            elif number:
                chat.command("/compact")
            play_turn(chat, player, turn, self._bill)

    def bills(self) -> dict[Route, Billed]:
        return {route: Billed(**sums) for route, sums in self._sums.items()}

    def _bill(self, request: Request, reply: Call | str) -> None:
        route, prompt = request.body["model"], render(request)
        earlier = self._cache[route]
        cached = max((cached_length(other, prompt) for other in earlier), default=0)
        earlier[:] = [*(other for other in earlier if not prompt.startswith(other)), prompt]
        output = OUTPUT + _wrapping(reply)
        self._sums[route].update(steps=1, missed=len(prompt) - cached, cached=cached, output=output)


def _wrapping(reply: Call | str) -> int:
    """What a model writes more for a call through `iris_call` than for the direct one."""
    if isinstance(reply, Call) and reply.name == CALL:
        return len(CALL + compact({"name": "", "arguments": None})) - len("null")
    return 0
