"""Plays the same sessions natively and under Iris, turn by turn, and measures every request."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from iris_core.base.errors import HarnessError, InputError
from iris_core.base.model import compact
from iris_core.rig.prompt import cached_length, render
from iris_core.rig.replies import Call, Reply
from iris_core.rig.requests import Request
from iris_core.rig.rig import Chat, Rig
from iris_desktop.bench.catalog import Servers, add_skills, generated_servers, server_rows
from iris_desktop.bench.matrix import FLASH, PRO, Plan
from iris_desktop.bench.player import Player
from iris_desktop.bench.records import Case, Pair, Trace
from iris_desktop.bench.sides import Side, in_order, two_rigs
from iris_desktop.bench.workload import Turn, turns, write_notes

# The harness's own two routes, with room for any catalog: compaction would make the sides do different work.
_ROOMY = {"contextWindow": 100_000_000}
_IN_HISTORY = {"systemPromptUpdate": "in-history", "toolUpdate": "addition-only"}
_MODELS = [
    {"id": FLASH, "inputModalities": ["text", "image"], **_IN_HISTORY, **_ROOMY},
    {"id": PRO, **_ROOMY},
]
_MOST_REQUESTS_A_TURN = 100


def require_judge() -> None:
    if not find_spec("deepseek_recipe"):
        raise InputError(
            "This benchmark renders prompts with deepseek-recipe, which is not installed. "
            "Install Iris with its `bench` extra: iris-desktop[bench]."
        )


@contextmanager
def harnesses(servers: Servers, skills: int = 0) -> Iterator[dict[Side, Rig]]:
    with two_rigs() as rigs:
        for side, rig in rigs.items():
            write_notes(rig.workspace)
            add_skills(rig, skills)
            models = {"id": "llm-deepseek", "config": {"models": _MODELS}}
            rig.start(models, *server_rows(rig, servers), iris=side == "iris")
        yield rigs


def play(plan: Plan, own: Servers, advance: Callable[[int], object]) -> Iterator[Pair]:
    """`own` are the tools of catalogs that name a source. `advance` is told of native steps played."""
    for catalog, cases in plan.items():
        servers = own if catalog.source else generated_servers(catalog.tools)
        with harnesses(servers, catalog.skills) as rigs:
            for place, case in enumerate(cases):
                sessions = {side: _Session(rig, case) for side, rig in rigs.items()}
                for number, turn in enumerate(turns(case, servers), place):
                    for side in in_order(number):
                        sessions[side].take(turn)
                    advance(len(turn.work) + 1)
                yield Pair(catalog=catalog, case=case, **{side: s.trace() for side, s in sessions.items()})


def play_turn(chat: Chat, player: Player, turn: Turn, measure: Callable[[Request, Call | str], None]) -> None:
    """`measure` runs while the harness waits for the model, which is no part of a step's time."""
    failures: list[Exception] = []

    def step(request: Request) -> Reply:
        chat.requests.clear()  # A request can be megabytes.
        try:
            reply = player.reply(request)
            measure(request, reply)
        except Exception as error:
            # Raised here, on the server's thread, it would only make the harness retry.
            failures.append(error)
            return "Stopped."
        return reply

    player.begin_turn(turn.work, turn.answer)
    chat.say(turn.message, *[step] * _MOST_REQUESTS_A_TURN)
    if failures:
        raise HarnessError(f"{turn.message} {failures[0]}") from failures[0]
    if not player.finished:
        raise HarnessError(f"{turn.message} The harness ended the turn before the model did.")


class _Session:
    """Keeps figures and the last prompt only."""

    def __init__(self, rig: Rig, case: Case) -> None:
        self._rig, self._case = rig, case
        self._chat: Chat | None = None
        self._player = Player()
        self._first, self._after, self._previous = 0, "", ""
        self._columns: dict[str, list[float]] = {"prompt": [], "cached": [], "output": [], "ms": []}
        self._answered: Request | None = None
        self._began = 0.0

    def take(self, turn: Turn) -> None:
        self._answered, self._began = None, time.perf_counter()
        # Opening the session counts towards its first step, because Iris begins its survey then.
        self._chat = self._chat or self._rig.chat(mode=self._case.mode, model=self._case.route)
        self._after += "t"
        play_turn(self._chat, self._player, turn, self._measure)

    def trace(self) -> Trace:
        facts = {"first": self._first, "after": self._after, "reaches": self._player.reaches}
        return Trace.model_validate(facts | self._columns)

    def _measure(self, request: Request, reply: Call | str) -> None:
        prompt = render(request)
        since = self._answered.answered if self._answered else self._began
        measured = {
            "prompt": len(prompt),
            "cached": cached_length(self._previous, prompt),
            "output": len(reply if isinstance(reply, str) else reply.name + compact(reply.arguments)),
            "ms": round((request.received - since) * 1000, 1),
        }
        for name, value in measured.items():
            self._columns[name].append(value)
        self._after += "" if isinstance(reply, str) else self._player.last
        self._first = self._first or request.size
        self._previous, self._answered = prompt, request
