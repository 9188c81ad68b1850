"""What the plugin reports and asks."""

from typing import Annotated, Any, Literal

from pydantic import Field

from iris_core.base.model import Model
from iris_core.protocol import failures
from iris_core.protocol.levels import LEVELS, LevelStatus

MAX_CAPABILITIES = 100_000
Name = Annotated[str, Field(max_length=1024)]
Count = Annotated[int, Field(ge=0, lt=2**53)]
Time = Annotated[float, Field(ge=0, lt=2**35)]


class Hello(Model):
    type: Literal["hello"]
    pid: Count
    version: Name
    profile: Name
    scripted: bool = False


class Environment(Model):
    """The harness's variables, so that the secrets among them can be kept out of all that is stored."""

    type: Literal["environment"]
    variables: dict[str, str]
    key: Name = ""
    """From the bridge's `harness.key`. Without it, no mount holds the settings of a provider or server."""


class Levels(Model):
    """Every level that the plugin has seen work or fail."""

    type: Literal["levels"]
    levels: tuple[LevelStatus, ...] = Field(max_length=len(LEVELS))


class ToolFacts(Model):
    name: str
    description: str = ""
    parameters: str = ""
    """JSON text, so that one unreadable schema does not spoil the message."""
    empty_result: str | None = None
    """How an MCP tool words an empty result, where its registered name may differ from its own."""
    size: Count


class Define(Model):
    """Tool definitions by content key. Each crosses a connection once; surveys list the keys."""

    type: Literal["define"]
    tools: dict[Name, ToolFacts]
    anew: bool = False
    """The plugin counts no earlier one as sent, so the bridge may forget those that no session has."""


class Open(Model):
    type: Literal["open"]
    session: Name
    attachment: Name
    """New each time that the plugin takes up the session, and the same across reconnections."""
    parent: Name | None = None
    origin: Name | None = None
    mode: Name | None = None
    workspace: str = ""
    history: Count = 0
    """Steps in the harness's log when the plugin took it up."""
    memo: dict[str, Any] | None = None


class Route(Model):
    provider: Name = ""
    model: Name = ""
    adds_tools: bool = False
    """A new tool is appended to the conversation, not to the prefix."""
    appends_system: bool = False
    """So is changed system text."""
    context_window: Count | None = None


class Skill(Model):
    name: str
    description: str


class Sizes(Model):
    """Characters of a request, in parts that add up to all of it."""

    system: Count = 0
    sdk: Count = 0
    schemas: Count = 0
    context: Count = 0
    """What the harness adds to the conversation, such as runtime context and the skill list."""
    notes: Count = 0
    """What Iris adds to it."""
    history: Count = 0


class Survey(Model):
    """The agent as it would be without Iris."""

    tools: tuple[Name, ...] = Field(default=(), max_length=MAX_CAPABILITIES)
    skills: tuple[Skill, ...] = Field(default=(), max_length=MAX_CAPABILITIES)
    sections: dict[str, str] = {}
    sizes: Sizes = Sizes()


class Facts(Model):
    mode: Name | None = None
    code: bool = False
    """Tools are called from `run_code` programs."""
    route: Route = Route()
    survey: Survey | None = None
    """Absent when it is as last sent."""
    delivered: frozenset[str] = frozenset()
    """The keys of Iris's notes that are still in the conversation."""
    mounted: frozenset[str] = frozenset()
    just_mounted: frozenset[str] = frozenset()
    mount_errors: dict[str, str] = {}
    """With `just_mounted`, what came of the mounts that this question led to."""
    fell_back: bool = False
    """The model saw the native surface because the bridge was out of reach."""
    faulted: bool = False
    """It did because the harness lacks a seam, or one of the plugin's hooks failed."""
    reviewed: bool = False
    """The harness's auto review judges each call, by the schema that it logged when the step began."""
    fixes_tools_early: bool = False
    """The harness fixes a step's tools before the plugin can consult on it, so it needs an `Outlook`."""


class Look(Model):
    """Nothing to decide: the facts alone."""

    kind: Literal["look"] = "look"


class Step(Model):
    kind: Literal["step"] = "step"
    message: str | None = None
    """The user's new words. They choose cards and are never stored."""
    cues: frozenset[str] = frozenset()
    late: bool = False
    """A second question on the same step, as after a compaction. Its prompt's sections are settled."""


class Control(Model):
    kind: Literal["control"] = "control"
    name: Name
    arguments: Any = None


class FailedCall(Model):
    """A call failed: that of a tool out of reach, or a program with `error`."""

    kind: Literal["failure"] = "failure"
    name: str
    code: Name = ""
    """One of the surface's `failures`."""
    error: str | None = None


Ask = Look | Step | Control | FailedCall


class Consult(Model):
    type: Literal["consult"]
    session: Name
    facts: Facts
    ask: Ask = Field(discriminator="kind")


class Changes(Model):
    """How a request differs from the one before, ahead of its newest messages."""

    sections: tuple[str, ...] = ()
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    redefined: tuple[str, ...] = ()
    rewritten: bool = False
    compacted: bool = False


class Requested(Model):
    type: Literal["requested"]
    session: Name
    index: Count
    turn: Count
    time: Time
    route: Route
    native: bool
    fell_back: bool = False
    faulted: bool = False
    sizes: Sizes
    withheld: Count = 0
    """Characters of the skill list that were kept out."""
    results: Count | None = None
    """The part of the history that is tool results."""
    changes: Changes = Changes()


class Usage(Model):
    input_tokens: Count | None = None
    cache_read_tokens: Count | None = None
    cache_write_tokens: Count | None = None
    output_tokens: Count | None = None


class Called(Model):
    """A call that has ended. A skill that it loaded follows as `skill:NAME`."""

    name: str
    failed: bool = False
    """The harness took it for an error, which it does not a shell command that exits non-zero."""
    id: Name | None = None
    started: Time | None = None
    ended: Time | None = None
    waited: Time | None = None
    approval: Name | None = None
    nested: bool = False
    arguments_size: Count | None = None
    result_size: Count | None = None
    code: Name | None = None
    exit_code: Annotated[int, Field(gt=-(2**35), lt=2**35)] | None = None
    timed_out: bool = False
    killed: bool = False


class Running(Model):
    id: Name
    name: Name
    started: Time
    ended: Time | None = None
    waited: Time | None = None
    nested: bool = False


class OfStep(Model):
    """The model's reply, once it has come. It is billed even if its step never ends."""

    session: Name
    index: Count
    usage: Usage = Usage()
    replied: Time | None = None
    host: Name = ""
    """To which DeepSeek's adapter last sent a request of this session."""


class Activity(OfStep):
    """What the agent is doing, and the calls of its step that have ended since the last such message."""

    type: Literal["activity"]
    working: bool
    since: Time
    asks: Literal["approval", "question"] | None = None
    asking: Name | None = None
    """The call that the user is asked about."""
    running: tuple[Running, ...] = Field(default=(), max_length=100)
    earlier: Count = 0
    """How many of the step's calls ended before `calls`."""
    calls: tuple[Called, ...] = ()


class Piece(Model):
    key: Name
    text: str
    follows: bool = False
    """It goes on from the session's last piece."""
    more: bool = False


class Contents(Model):
    """Texts of calls and requests, as `iris_core.protocol.contents` describes them."""

    type: Literal["contents"]
    session: Name
    pieces: tuple[Piece, ...]


class Finished(OfStep):
    type: Literal["finished"]
    time: Time
    calls: tuple[Called, ...] = ()


class SideCall(Model):
    """A model request that is no step, such as a title's, has ended."""

    type: Literal["sideCall"]
    session: Name
    number: Count
    """Counted from 1 in each attachment."""
    time: Time
    purpose: Name
    provider: Name
    host: Name = ""
    model: Name
    usage: Usage


class Titled(Model):
    type: Literal["titled"]
    session: Name
    title: Name
    chosen: bool
    """Someone named the session. Other titles quote the user's message, and are never stored."""


class SourceReport(Model):
    """One running copy of a provider or server, whole each time but for `output`."""

    type: Literal["source"]
    instance: Name
    key: Name
    state: Literal["starting", "running", "idle", "failed", "stopped"]
    failure: failures.Failure | None = None
    pid: Count | None = None
    sessions: tuple[Name, ...] = ()
    fingerprint: Name = ""
    workspace: str = ""
    referred: dict[str, str] = {}
    """What its references came to, so that they can be scrubbed."""
    own: dict[str, Any] | None = None
    """Its settings, if it is one of the harness's own servers."""
    output: str = ""
    """What its process has printed since the last report."""


class Explain(Model):
    """Asks for a failure in words for the model, or for `text` with its secrets struck out."""

    type: Literal["explain"]
    failure: failures.Failure | None = None
    of_call: bool = False
    text: str = ""


class Close(Model):
    type: Literal["close"]
    session: Name


SessionMessage = Open | Activity | Contents | Consult | Requested | Finished | SideCall | Titled | Close
AnyMessage = Hello | Environment | Levels | Define | SourceReport | Explain | SessionMessage
HarnessMessage = Annotated[AnyMessage, Field(discriminator="type")]
