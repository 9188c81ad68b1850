"""The work of a scripted session, which is the same with and without Iris."""

import random
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from iris_core.rig.replies import Call
from iris_desktop.bench.catalog import Servers, example_arguments
from iris_desktop.bench.player import Action
from iris_desktop.bench.records import Case, Mode, Work

STEPS_A_TURN = 10
_FILES, _LINES, _LINE_LENGTH = 9, 14, 226
_MCP_NEEDS = 10
_QUERY_WORDS, _QUERY_LENGTH = 6, 60
_SHELL = "pwsh" if sys.platform == "win32" else "bash"
_ANSWER = "I have read the notes. They agree with each other, and nothing in them needs a change. " * 3


@dataclass(frozen=True)
class Need:
    """A tool that Iris hides at first."""

    action: Action
    wish: str
    """How a user would ask for it."""


@dataclass(frozen=True)
class Turn:
    message: str
    work: list[Action]
    answer: str = _ANSWER


def _own(name: str, arguments: object, query: str, wish: str) -> Need:
    return Need(Action(Call(name, arguments), (query, name)), wish)


_TODOS = {"todos": [{"content": "Read the notes", "status": "completed"}]}
_REMINDER = {"title": "Notes", "prompt": "Read the notes again", "after_seconds": 86_400}
_OWN = [
    _own("glob", {"pattern": "*.txt"}, "find files", "list the text files"),
    _own("schedule_create", _REMINDER, "create reminder", "remind me of them tomorrow"),
    _own("todo_write", _TODOS, "update task list", "keep a task list"),
    _own("grep", {"pattern": "Part 3,"}, "search file contents", "find where part 3 is mentioned"),
    _own("job_list", {}, "list background jobs", "see which background jobs run"),
    _own("get_goal", {}, "read current goal", "check the current goal"),
    _own("working_directory", {}, "current directory", "tell me the working directory"),
    _own("list_agents", {}, "list subagents", "see which subagents run"),
]
_USUAL = ("glob", "grep", "todo_write")
_QUESTIONS = (
    "What is the difference between a process and a thread?",
    "How does a hash map handle collisions?",
    "Remind me what a closure is.",
    "When should I prefer a queue to a stack?",
    "Is it worth running the tests in parallel?",
)
_CREATION = _own("cordis_inspect_list", {}, "inspect plugins", "inspect the harness to create a plugin")


def write_notes(workspace: Path) -> None:
    """Files of the size that makes a native Standard session grow by 3,000 characters a step."""
    for number in range(_FILES):
        line = ("The quarterly figures were checked against the ledger and agree. " * 4)[:_LINE_LENGTH]
        text = "\n".join([f"Part {number}, checked.", *[line] * _LINES])
        (workspace / f"notes-{number}.txt").write_text(text, encoding="utf-8")


def turns(case: Case, servers: Servers) -> Iterator[Turn]:
    """Each turn reads files and, halfway, needs one more tool. Only every other message asks for it."""
    own = [*_OWN[:2], _CREATION, *_OWN[3:]] if case.mode == "cordis" else _OWN
    remote = _mcp_needs(servers)
    # In twos, so that each kind is once asked for and once not.
    starts = range(0, max(len(remote), len(own)), 2)
    needs = cycle([need for at in starts for need in (*remote[at : at + 2], *own[at : at + 2])])
    for number, start in enumerate(range(0, case.steps, STEPS_A_TURN)):
        calls = min(STEPS_A_TURN, case.steps - start) - 1
        work = [_read(place, case.mode) for place in range(calls)]
        need = next(needs)
        # Minimal has few tools and hides none of them.
        if work and case.mode != "minimal":
            work[calls // 2] = need.action
        message = "Go on with the notes." if number % 2 else f"Read the notes, and {need.wish}."
        yield Turn(message, work)


def warm_turns(work: Work, number: int) -> list[Turn]:
    """One session of a working day. No two begin with the same words, so they share only their prefix."""
    opening = f"{number}. "
    if work == "question":
        return [Turn(opening + _QUESTIONS[number % len(_QUESTIONS)], [])]
    reads = [_read(place) for place in range(_FILES)]
    usual = [need.action for need in _OWN if need.action.call.name in _USUAL]
    if work in ("day", "code"):
        return [Turn(f"{opening}Check that the notes agree with each other.", [*usual, *reads])]
    rare = [need for need in _OWN if need.action not in usual]
    need = rare[number % len(rare)]
    if work == "hidden":
        return [Turn(f"{opening}Check the notes.", [*usual[:2], need.action, *reads])]
    # The shorter a session, the more a lost prefix shows. A compaction needs some history.
    before, after = ([], []) if work == "model" else (reads[:4], reads[4:])
    first = Turn(f"{opening}Please {need.wish}.", [*before, need.action])
    return [first, Turn(f"{opening}Go on with the notes.", [*after, need.action])]


def _read(number: int, mode: Mode = "standard") -> Action:
    name = f"notes-{number}.txt"
    if mode == "minimal":
        return Action(Call(_SHELL, {"command": f"cat {name}"}))
    return Action(Call("read", {"file_path": name}))


def _mcp_needs(servers: Servers) -> list[Need]:
    """A seeded draw. The model asks in the first words of the description, and then by name."""
    needs = []
    for server, tools in servers.items():
        for tool in tools:
            name = f"mcp__{server}__{tool['name']}"
            purpose = " ".join(tool["description"].split(". ")[0].split()[:_QUERY_WORDS])[:_QUERY_LENGTH]
            # The harness renames a tool whose name is long or odd.
            if purpose and re.fullmatch(r"[A-Za-z0-9_-]{1,64}", name):
                call = Call(name, example_arguments(tool["inputSchema"]))
                needs.append(Need(Action(call, (purpose, name)), purpose))
    return random.Random(0).sample(needs, min(_MCP_NEEDS, len(needs)))
