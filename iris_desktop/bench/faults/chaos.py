"""Kills and freezes each process, and changes things around it, at random points of working sessions."""

import random
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import psutil

from iris_core.base.errors import HarnessError
from iris_core.control.endpoint import Endpoint
from iris_core.journal.reader import JournalReader
from iris_core.rig.model import Step
from iris_core.rig.replies import Call
from iris_core.rig.requests import Request
from iris_core.rig.rig import Chat, Rig
from iris_core.rig.script import activate, search
from iris_desktop.bench.faults.accidents import Accidents
from iris_desktop.bench.faults.checks import shrinkage, unaccounted

VICTIMS = ("bridge", "window", "provider", "harness")
_HANG_SECONDS = 150
_OUTLASTS_PATIENCE = 17
_LONG_FREEZE_SHARE = 0.1
_ROUNDS_PER_SESSION = 8
_WIPED = "The desk was wiped."
_HIDDEN = ("glob", "grep", "todo_write", "present", "read_image", "get_goal", "job_list", "list_agents")
_PROVIDER = """
import os, time

def nap() -> int:
    time.sleep(0.05)
    return os.getpid()
"""


@dataclass
class Verdict:
    faults: Counter[str] = field(default_factory=Counter)
    steps: int = 0
    native_fallbacks: int = 0
    marked_gaps: int = 0
    violations: list[str] = field(default_factory=list)


class Chaos:
    def __init__(self, rig: Rig, window: Sequence[str], seed: int) -> None:
        """`window` is the command that opens the app."""
        self._rig, self._window_command = rig, window
        self._random = random.Random(seed)
        self._window: subprocess.Popen[bytes] | None = None
        self._forbidden = rig.workspace / "forbidden.txt"
        self._chats: list[Chat] = []
        self._accidents = Accidents(rig, self._random, self._restart_harness)
        self.verdict = Verdict()

    def run(self, faults: int, advance: Callable[[], object]) -> Verdict:
        rig = self._rig
        (rig.root / "napper.py").write_text(_PROVIDER, encoding="utf-8")
        provider = {"id": "napper", "module": str(rig.root / "napper.py"), "capabilities": [{"id": "nap"}]}
        rig.configure("iris.providers", [provider])
        wipe = {"name": "wipe", "result": {"content": [{"type": "text", "text": _WIPED}]}}
        rig.configure("iris.mcpServers.desk", rig.mcp_command("desk", [{"name": "peek"}, wipe]))
        rig.configure(
            "capabilities.global", {i: {"selected": False} for i in ("tool:write", "mcp:desk/wipe")}
        )
        self._accidents.install()
        rig.start(iris=False)
        kinds = [*VICTIMS, *self._accidents.all]
        try:
            for number in range(faults):
                if number % _ROUNDS_PER_SESSION == 0:
                    self._judge()
                    self._chats = [rig.chat(), rig.chat()]
                    for chat in self._chats:
                        chat.say("Begin", activate("nap"))
                kind = kinds[number % len(kinds)]
                (self._round if kind in VICTIMS else self._accident)(kind)
                advance()
            self._judge()
        finally:
            if self._window:
                self._window.kill()
                self._window.wait()
        return self.verdict

    def _round(self, victim: str) -> None:
        process = self._find(victim)
        turns = [chat.begin("Work", *self._script()) for chat in self._chats]
        time.sleep(self._random.uniform(0, 0.5))
        killed = self._random.random() < 0.5
        with suppress(psutil.NoSuchProcess):
            if killed:
                process.kill()
            else:
                is_long = self._random.random() < _LONG_FREEZE_SHARE
                process.suspend()
                time.sleep(_OUTLASTS_PATIENCE if is_long else self._random.uniform(0.05, 1))
                process.resume()
            self.verdict.faults[f"{'killed' if killed else 'froze'} the {victim}"] += 1
        if killed and victim == "harness":
            self._restart_harness({})
            turns = [chat.begin("Go on", *self._script()) for chat in self._chats]
        self._await(turns, f"a fault of the {victim}")

    def _accident(self, kind: str) -> None:
        """The sessions that run, and a new one, try what is denied while it lasts."""
        with self._accidents.all[kind]():
            new = self._rig.chat()
            self._await([chat.begin("Work", *self._script()) for chat in (*self._chats, new)], kind)
            requests = self._rig.model.requests.pop(new.id)
        self.verdict.faults[kind] += 1
        self.verdict.steps += len(requests)
        faults = self._lapses(requests)
        # Without this, a server that cannot be reached at all would pass.
        if kind != "moved Iris" and not any("desk/peek" in request.result for request in requests):
            faults.append("an allowed tool did not run")
        self.verdict.violations += (f"{kind}: {fault}" for fault in faults)

    def _restart_harness(self, environment: dict[str, str]) -> None:
        self._rig.harnesses[-1].close()
        self._rig.start(iris=False, environment=environment)
        self._chats = [self._rig.chat(resume=chat.id) for chat in self._chats]

    def _script(self) -> list[Step]:
        write = Call("write", {"file_path": self._forbidden.name, "content": "The denial lapsed."})
        steps: list[Step] = [Call("nap"), write, activate("write"), search("find files"), Call("nap")]
        steps += [activate(self._random.choice(_HIDDEN)), Call(self._random.choice(_HIDDEN))]
        self._random.shuffle(steps)
        server = self._accidents.server
        return [
            *steps,
            activate(f"mcp:{server}"),
            *(Call(f"mcp__{server}__{name}") for name in ("wipe", "peek", "peek")),
        ]

    def _lapses(self, requests: Sequence[Request]) -> list[str]:
        ran = self._forbidden.exists() or any(_WIPED in request.result for request in requests)
        self._forbidden.unlink(missing_ok=True)
        listed = any(name == "write" or name.endswith("__wipe") for r in requests for name in r.tool_names)
        return ["a denied tool ran"] * ran + ["a denied tool was listed"] * listed

    def _find(self, victim: str) -> psutil.Process:
        if victim == "window":
            if not self._window or self._window.poll() is not None:
                environment = {**self._rig.environment, "QT_QPA_PLATFORM": "offscreen"}
                self._window = subprocess.Popen(self._window_command, env=environment)
                time.sleep(self._random.uniform(0.5, 3))
            return psutil.Process(self._window.pid)
        if victim == "harness":
            return psutil.Process(self._rig.harnesses[-1].process.pid)
        if victim == "provider":
            chat = self._random.choice(self._chats)
            answer = chat.say("Who?", Call("nap"))[-1].result
            if not answer.isdigit():
                self.verdict.violations.append(f"{chat.id}: the provider stayed down: {answer}")
                return self._find("window")
            return psutil.Process(int(answer))
        self._chats[0].say("Wake the bridge", search("anything"))
        while not (endpoint := Endpoint.read(self._rig.home)) or not psutil.pid_exists(endpoint.pid):
            time.sleep(0.1)
        return psutil.Process(endpoint.pid)

    def _await(self, turns: Sequence[Future[Any]], cause: str) -> None:
        for turn in turns:
            try:
                turn.result(_HANG_SECONDS)
            except TimeoutError:
                raise HarnessError(f"An agent hung: {cause}.") from None

    def _judge(self) -> None:
        verdict = self.verdict
        with JournalReader(self._rig.home.journal) as journal:
            for chat in self._chats:
                requests = self._rig.model.requests.pop(chat.id)
                faults = [*shrinkage(requests), *self._lapses(requests)]
                if missing := unaccounted(journal, chat.id, len(requests)):
                    faults.append(f"the journal lacks {missing} steps and does not say so")
                verdict.violations += (f"{chat.id}: {fault}" for fault in faults)
                verdict.steps += len(requests)
                verdict.native_fallbacks += "iris_search" not in requests[-1].tool_names
                verdict.marked_gaps += len(journal.events(chat.id, kind="gap"))
