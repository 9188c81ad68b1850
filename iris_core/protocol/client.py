"""What the window and the command line ask of the bridge. None of it can raise a ceiling."""

from typing import Annotated, Any, Literal

from pydantic import Field

from iris_core.base.model import Model
from iris_core.protocol import MAX_EXCERPTS
from iris_core.protocol.failures import Failure
from iris_core.protocol.levels import LevelStatus, unseen_levels

MAX_TITLE = 200
Packed = dict[str, Any]
"""A message in the form of `iris_core.base.text.pack`."""


class GetStatus(Model):
    type: Literal["status"] = "status"


class Subscribe(Model):
    """From now on, send an `Update` when something changes."""

    type: Literal["subscribe"] = "subscribe"


class Reload(Model):
    """Read config.yaml now. It is answered once every harness has heard."""

    type: Literal["reload"] = "reload"


class Switch(Model):
    type: Literal["switch"] = "switch"
    session: str
    enabled: bool


class Reveal(Model):
    type: Literal["reveal"] = "reveal"
    session: str
    ids: tuple[str, ...] = Field(max_length=1000)


class Tighten(Model):
    """Add the current generation's denials to a running session's. None is lifted."""

    type: Literal["tighten"] = "tighten"
    session: str


class Deny(Model):
    """Deny these in a running session and its subagents, for as long as they last."""

    type: Literal["deny"] = "deny"
    session: str
    ids: tuple[Annotated[str, Field(max_length=400)], ...] = Field(min_length=1, max_length=1000)


class Rename(Model):
    """An empty title takes the chosen one away."""

    type: Literal["rename"] = "rename"
    session: str
    title: str = Field(max_length=MAX_TITLE)


class Restart(Model):
    """Start a provider or server afresh wherever it runs or has failed, with the settings in force."""

    type: Literal["restart"] = "restart"
    key: str


class CheckDenials(Model):
    """Ask every harness which denials it enforces. The answer's `lapses` are filled in."""

    type: Literal["checkDenials"] = "checkDenials"


class ReadContents(Model):
    """Answered with `Found`: that stretch of each text, with its secrets struck out."""

    type: Literal["read"] = "read"
    session: str
    keys: tuple[str, ...] = Field(max_length=MAX_EXCERPTS)
    start: int = Field(default=0, ge=0)
    length: int = Field(ge=0)


class FindContents(Model):
    """Answered with `Found`: the keys of the arguments and results that hold the words."""

    type: Literal["find"] = "find"
    session: str
    words: str


class ReadOutput(Model):
    """Answered with `Found`: what a server has printed in sessions, with its secrets struck out."""

    type: Literal["output"] = "output"
    scope: str
    key: str


Request = CheckDenials | Restart | GetStatus | Subscribe | Reload | Switch | Reveal | Tighten | Deny | Rename
Question = ReadContents | FindContents | ReadOutput
ClientMessage = Annotated[Request | Question, Field(discriminator="type")]


class HarnessStatus(Model):
    id: str
    pid: int
    profile: str
    version: str
    scripted: bool
    levels: tuple[LevelStatus, ...] = Field(default_factory=unseen_levels)
    """One for each of `LEVELS`, in that order."""


class RunningCall(Model):
    id: str
    capability: str
    started: float
    ended: float | None = None
    """The tool is done, and its result waits for that of an earlier call."""
    waited: float | None = None
    nested: bool = False
    waiting: bool = False


class Now(Model):
    """What a session is doing. `idle` waits for the next message, and `waiting` for the user in mid-turn."""

    state: Literal["idle", "thinking", "tool", "waiting"] = "idle"
    since: float = 0
    tool: str | None = None
    """The id of the tool that is running, or that the user is asked about."""
    asks: Literal["approval", "question"] | None = None
    running: tuple[RunningCall, ...] = ()


class SessionStatus(Model):
    id: str
    harness: str
    parent: str | None
    title: str
    workspace: str
    mode: str | None
    model: str
    busy: bool
    now: Now = Now()
    deliveries: int = 0
    """Grows when contents arrive."""
    enabled: bool
    """Whether Iris will shape the next step."""
    reason: str
    """The strategy, or why the session is native: a `Stance` of `iris_core.disclosure.stance`."""
    steps: int
    visible: int
    available: int
    generation: str
    behind: bool
    """New sessions of its mode start on another generation."""
    untrusted: str = ""
    """Its folder, if parts of its project's file wait for trust."""
    mounted: tuple[str, ...]
    """The keys of the providers and lazy servers that run for it."""
    failing: tuple[str, ...] = ()
    """Of those that have failed it, also by not starting."""
    requested: tuple[str, ...] = ()
    """What the operator has asked to reveal, and no step has yet taken up."""


class SourceStatus(Model):
    """One running copy of a provider or server."""

    key: str
    harness: str
    state: Literal["starting", "running", "idle", "failed"]
    pid: int | None = None
    own: bool = False
    """The harness starts it, from its own settings. Then `remote` and `target` say what it is."""
    remote: bool = False
    target: str = ""
    scope: str = ""
    """The `scope_id` of the settings that declare it."""
    failure: Failure | None = None
    """Its latest, with the last words that the disk does not get."""


class Lapse(Model):
    harness: str
    sessions: tuple[str, ...] = ()
    """Those that lack some of their denials. With none, the harness did not answer."""


class Status(Model):
    """The answer to every request."""

    pid: int
    url: str
    version: str
    enabled: bool
    policy: str
    revision: str
    """Of the config.yaml that is in force."""
    problems: tuple[Packed, ...] = ()
    semantic: dict[str, Any] = {}
    harnesses: tuple[HarnessStatus, ...] = ()
    sessions: tuple[SessionStatus, ...] = ()
    lapses: tuple[Lapse, ...] = ()
    """Only in the answer to `CheckDenials`."""
    sources: tuple[SourceStatus, ...] = ()


class Update(Model):
    type: Literal["update"] = "update"
    status: Status
    changed: tuple[str, ...] = ()
    """Sessions with news in the journal."""
