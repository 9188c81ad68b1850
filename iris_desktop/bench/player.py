"""A scripted model that plays fair: it knows its work, and of tools only what the request tells it."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from iris_core.base.errors import HarnessError
from iris_core.base.model import compact
from iris_core.disclosure import wording
from iris_core.rig.replies import Call
from iris_core.rig.requests import Request
from iris_core.rig.script import activate, forward, in_code, search
from iris_desktop.bench.records import Reach

_CONTROLS = {wording.SEARCH: "s", wording.ACTIVATE: "a"}


@dataclass(frozen=True)
class Action:
    """One call that the work needs."""

    call: Call
    queries: tuple[str, ...] = ()
    """What the model searches for, one after another, while it has not come across the tool."""


@dataclass
class Player:
    reaches: list[Reach] = field(default_factory=list)
    last: str = "t"
    """What the model did last, as in `Trace.after`."""
    _work: deque[Action] = field(default_factory=deque)
    _answer: str = ""
    _detour: str = ""
    """The searches and activations made so far for the next action."""
    _carded: bool = False
    _reached: set[str] = field(default_factory=set)

    def begin_turn(self, work: Iterable[Action], answer: str) -> None:
        self._work, self._answer, self.last = deque(work), answer, "t"

    @property
    def finished(self) -> bool:
        return not self._work and not self._answer

    def reply(self, request: Request) -> Call | str:
        if any(result.get("is_error") for result in request.results):
            raise HarnessError(f"A scripted call failed: {request.result[:500]}")
        if not self._work:
            answer, self._answer = self._answer, ""
            return answer
        action = self._work[0]
        name = action.call.name
        if not self._detour:
            self._carded = _signature_line(name, request) is not None
        if call := as_told(action.call, request):
            if self._detour or (name not in self._reached and _signature_line(name, request, cards=True)):
                # Only then does a signature lead to an activation.
                whole = "a" in self._detour and _signature_line(name, request) is not None
                self.reaches.append(
                    Reach(tool=name, offered=self._carded, extra=len(self._detour), by_definition=whole)
                )
            self._reached.add(name)
            self._work.popleft()
            self._detour, self.last = "", "w"
            return call
        control = self._control(action, request)
        if not control or not (call := as_told(control, request)):
            raise HarnessError(f"The scripted model could not reach the tool {name}.")
        self.last = _CONTROLS[control.name]
        self._detour += self.last
        return call

    def _control(self, action: Action, request: Request) -> Call | None:
        if "a" in self._detour:
            return None
        name = action.call.name
        if _signature_line(name, request) or _is_named(name, request):
            return activate(name)
        untried = action.queries[len(self._detour) :]
        return search(untried[0]) if untried else None


def as_told(call: Call, request: Request) -> Call | None:
    """The call in the form that the request offers, if it gives a schema or a signature that runs."""
    names, name = request.tool_names, call.name
    if name in names:
        return call
    if "run_code" in names:
        declarations = (f"\n  {name}: ", f"\n  {compact(name)}: ")
        declared = any(declaration in request.system + request.conversation for declaration in declarations)
        return in_code(call) if declared or f" - {name}(" in _directory(request) else None
    line = _signature_line(name, request)
    runs = line is not None and f"[{wording.ACTIVATE_FIRST}]" not in line
    handed_over = f'{{"name":{compact(name)},"description":' in request.conversation
    return forward(call) if (runs or handed_over) and wording.CALL in names else None


def _directory(request: Request) -> str:
    """What the controls' descriptions say. In Code mode they are comments of the SDK."""
    if "run_code" in request.tool_names:
        return "\n".join(re.findall(r"/\*\*(.*)\*/\n  iris_", request.system))
    return "\n".join(tool["description"] for tool in request.tools if tool["name"] in wording.CONTROLS)


def _signature_line(name: str, request: Request, *, cards: bool = False) -> str | None:
    """`cards` leaves out those in the prefix."""
    text = request.conversation if cards else f"{_directory(request)}\n{request.conversation}"
    found = re.search(rf"^(- |{wording.RELATED} (.*; )?){re.escape(name)}\(.*", text, re.MULTILINE)
    return found[0] if found else None


def _is_named(name: str, request: Request) -> bool:
    lists = [
        _directory(request),
        *re.findall(rf"^{wording.OVERVIEW} (.*)", request.conversation, re.MULTILINE),
    ]
    return any(name in re.split(r"[,.\s]+", text) for text in lists)
