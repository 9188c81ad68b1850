"""Trying each level on a harness. The judge is what the model received and what really ran."""

import os
import shlex
import shutil
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from iris_core.base.errors import HarnessError, InputError, IrisError
from iris_core.base.text import tr
from iris_core.journal.reader import JournalReader
from iris_core.protocol.levels import LEVELS, Level, LevelStatus
from iris_core.protocol.names import mcp_name
from iris_core.rig.model import Step
from iris_core.rig.replies import Call
from iris_core.rig.requests import Request
from iris_core.rig.rig import FLASH, PRO, Chat, Rig, temporary_rig
from iris_core.rig.script import activate, forward, in_code, program

_MESSAGE = "Hello there"
_STOCK = [{"name": f"bin_{n:02}", "description": "Counts the parts in one bin. " * 20} for n in range(60)]
_HIDDEN, _LAZY = ("stock", "bin_07"), ("depot", "open")
_TURN_SECONDS, _JOURNAL_SECONDS = 60, 10


class LevelResult(NamedTuple):
    status: LevelStatus
    """It works or fails. The reason, if there is one, is what the plugin itself found."""
    fault: str | None
    """What was seen to go wrong."""


@dataclass(frozen=True)
class HarnessReport:
    version: str
    results: tuple[LevelResult, ...]


class _FaultError(IrisError):
    """A check saw the level fail."""


def parse_command(line: str) -> list[str]:
    """A typed command, made to run from any folder. A bare path may hold spaces."""
    try:
        whole = shutil.which(_expanded(line.strip()))
        words = [whole] if whole else shlex.split(line.replace("\\", "\\\\") if os.name == "nt" else line)
    except ValueError as error:
        raise InputError(tr("The command cannot be read: {reason}").format(reason=error)) from None
    if not words:
        raise InputError(tr("Give the command that starts your harness, such as `dsh`."))
    name, *arguments = map(_expanded, words)
    if not (found := shutil.which(name)):
        raise InputError(tr("No program is named {name}.").format(name=name))
    # The web profile is tried in any case, and `dsh web` is how people start it.
    if arguments[-1:] == ["web"]:
        del arguments[-2 if arguments[-2:-1] == ["--profile"] else -1 :]
    anchored = [str(Path(word).absolute()) if os.path.isfile(word) else word for word in arguments]  # noqa: PTH113
    return [str(Path(found).absolute()), *anchored]


def _expanded(word: str) -> str:
    return os.path.expanduser(word)  # noqa: PTH111 (a word need not be a path)


def try_levels(command_line: str) -> HarnessReport:
    """Runs the harness in temporary homes, with the scripted model. It blocks for some seconds."""
    with temporary_rig("doctor", command=parse_command(command_line)) as rig:
        return check_levels(rig)


def check_levels(rig: Rig) -> HarnessReport:
    rig.configure("capabilities.global", {"tool:write": {"selected": False}})
    rig.configure("iris.mcpServers", {_LAZY[0]: rig.mcp_command(_LAZY[0], [{"name": _LAZY[1]}])})
    rig.start(rig.mcp_server(_HIDDEN[0], _STOCK))
    faults = {level: _fault(_CHECKS[level], rig) for level in LEVELS}
    try:
        harnesses = rig.ask().harnesses
    except IrisError:
        harnesses = ()
    reported = {status.level: status for harness in harnesses for status in harness.levels}
    results = (_result(reported.get(level, LevelStatus(level=level)), faults[level]) for level in LEVELS)
    return HarnessReport(harnesses[0].version if harnesses else "", tuple(results))


def _result(reported: LevelStatus, fault: str | None) -> LevelResult:
    state = "fails" if fault or reported.state == "fails" else "works"
    return LevelResult(reported.model_copy(update={"state": state}), fault)


def _fault(check: Callable[[Rig], None], rig: Rig) -> str | None:
    try:
        check(rig)
    except _FaultError as fault:
        return fault.message
    except IrisError as error:
        return tr("The harness failed: {reason}").format(reason=error.message.partition("\n")[0])
    return None


def _recording(rig: Rig) -> None:
    chat = rig.chat()
    _turn(chat)
    deadline = time.monotonic() + _JOURNAL_SECONDS
    while time.monotonic() < deadline:
        if rig.home.journal.exists():
            with JournalReader(rig.home.journal) as journal:
                if journal.steps(chat.id):
                    return
        time.sleep(0.1)
    raise _FaultError(tr("The step did not reach the journal."))


def _denials(rig: Rig) -> None:
    target = rig.workspace / "denied.txt"
    write = Call("write", {"file_path": str(target), "content": "written"})
    requests = _turn(rig.chat(), write, activate(write.name), forward(write))
    _require(not target.exists(), tr("A denied tool ran."))
    _require(
        all(write.name not in r.tool_names for r in requests), tr("A denied tool was shown to the model.")
    )


def _shaping(rig: Rig) -> None:
    name = mcp_name(*_HIDDEN)
    for model in (FLASH, PRO):
        requests = _turn(rig.chat(model=model), activate(name), _by_any_route(Call(name)))
        _require(name not in requests[0].tool_names, tr("The request held every tool."))
        _require_run(requests, _HIDDEN)
        _require_stable_prefix(requests)


def _code(rig: Rig) -> None:
    name = mcp_name(*_HIDDEN)
    requests = _turn(rig.chat(mode="ptc"), in_code(activate(name)), program("return 1"), in_code(Call(name)))
    _require(name not in requests[0].system, tr("The request held every tool."))
    _require_run(requests, _HIDDEN)
    _require_stable_prefix(requests)


def _mounting(rig: Rig) -> None:
    name = mcp_name(*_LAZY)
    steps = activate(f"mcp:{_LAZY[0]}"), activate(name), _by_any_route(Call(name))
    _require_run(_turn(rig.chat(), *steps), _LAZY)


_CHECKS: dict[Level, Callable[[Rig], None]] = {
    "recording": _recording,
    "denials": _denials,
    "shaping": _shaping,
    "code": _code,
    "mounting": _mounting,
}


def _turn(chat: Chat, *steps: Step) -> list[Request]:
    try:
        chat.begin(_MESSAGE, *steps).result(_TURN_SECONDS)
    except TimeoutError:
        raise HarnessError(tr("The turn did not end in {seconds} s.").format(seconds=_TURN_SECONDS)) from None
    requests = chat.requests
    _require(
        any(_MESSAGE in r.conversation for r in requests[:1]), tr("The message did not reach the model.")
    )
    _require(len(requests) > len(steps), tr("The turn ended early."))
    return requests


def _by_any_route(call: Call) -> Step:
    return lambda request: call if call.name in request.tool_names else forward(call)


def _require_run(requests: Sequence[Request], tool: tuple[str, str]) -> None:
    """The catalog server answers a call with the server's name and the tool's."""
    answer = requests[-1].result
    ran = "/".join(tool) in answer and not any(result.get("is_error") for result in requests[-1].results)
    _require(ran, tr("A revealed tool did not run: {answer}").format(answer=answer[:200]))


def _require_stable_prefix(requests: Sequence[Request]) -> None:
    prefixes = [(r.system, [tool for tool in r.tools if not tool.get("defer_loading")]) for r in requests]
    _require(all(prefix == prefixes[0] for prefix in prefixes), tr("A reveal broke the prompt cache."))


def _require(condition: bool, fault: str) -> None:
    if not condition:
        raise _FaultError(fault)
