"""The raw results of a benchmark, as JSON Lines: a `Header`, then one record a measurement."""

import os
import platform
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Literal, Self

import psutil
from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, model_validator

from iris_core import __version__
from iris_core.base.errors import InputError
from iris_core.base.files import read_text, writing
from iris_core.base.model import Model
from iris_core.config.prices import Price, with_list_prices

MAX_FILE_MB = 64

Benchmark = Literal["warm", "scripted", "live", "commands"]
Mode = Literal["minimal", "standard", "ptc", "cordis"]
Route = Literal["deepseek-flash", "deepseek-v4-pro"]
Work = Literal["day", "question", "code", "hidden", "model", "compaction"]
Count = Annotated[int, Field(ge=0, le=10**12)]
Size = Annotated[int, Field(gt=0, le=10**12)]
Duration = Annotated[float, Field(gt=0, le=10**12)]


class _Record(Model):
    model_config = ConfigDict(allow_inf_nan=False)


class Header(_Record):
    type: Literal["header"] = "header"
    format: Literal[1] = 1
    benchmark: Benchmark
    planned: Count
    """Records that a run has if nothing interrupts it."""
    date: str
    iris: str
    harness: str
    machine: str
    load: float
    """The machine's load average at the start."""
    prices: dict[str, Price]
    real_model: bool = False
    """Whether DeepSeek's own API answered."""

    @classmethod
    def now(cls, benchmark: Benchmark, planned: int, *, real_model: bool = False) -> Self:
        system = f"{platform.system()} {platform.machine()}"
        return cls(
            benchmark=benchmark,
            planned=planned,
            date=datetime.now(UTC).strftime("%Y-%m-%d"),
            iris=__version__,
            harness=version("deepseek-harness-runtime-bin"),
            machine=f"{system}, {os.cpu_count()} cores, Python {platform.python_version()}",
            load=round(psutil.getloadavg()[0], 2),
            prices=with_list_prices({}),
            real_model=real_model,
        )


class Catalog(_Record):
    """What the harness has beyond its own tools."""

    tools: Count = 0
    skills: Count = 0
    source: str = ""
    """The name of the file that the MCP tools came from; empty if they were generated."""


class Case(_Record):
    mode: Mode
    route: Route
    steps: Size
    """Model requests that the work takes natively."""
    cold: bool = False
    """The first session of a harness that has just started."""


class Reach(_Record):
    """How the model came by a tool that it did not have."""

    tool: str
    offered: bool
    """Whether it had a card."""
    extra: Count
    by_definition: bool = False
    """Its signature was not enough: it is destructive, has guidance, or is called from Code mode."""


class Trace(_Record):
    """One session. The lists have an item for each request."""

    first: Size
    """Characters of system text, schemas and message text in the first request."""
    after: str = Field(pattern="^t[twsa]*$")
    """What led to each request: a new (t)urn, (w)ork, a (s)earch or an (a)ctivation."""
    prompt: list[Size]
    cached: list[Count]
    output: list[Count]
    ms: list[Duration]
    reaches: list[Reach] = []

    @model_validator(mode="after")
    def _aligned(self) -> Self:
        if {len(self.prompt), len(self.cached), len(self.output), len(self.ms)} != {len(self.after)}:
            raise ValueError("its lists differ in length")
        return self


class Pair(_Record):
    type: Literal["pair"] = "pair"
    catalog: Catalog
    case: Case
    native: Trace
    iris: Trace


class Billed(_Record):
    """Sums over the requests that one route answered. Sizes are characters."""

    steps: Size
    missed: Count
    cached: Count
    output: Size


class WarmPair(_Record):
    """Sessions that find the shared prefix in the cache."""

    type: Literal["warm"] = "warm"
    catalog: Catalog
    work: Work
    route: Route
    """The one that they start on."""
    sessions: Size
    native: dict[Route, Billed] = Field(min_length=1)
    iris: dict[Route, Billed] = Field(min_length=1)


class Attempt(_Record):
    passed: bool
    steps: Count
    input: Count
    """Tokens as the API reported them: not cached, cached, and written."""
    cached: Count
    output: Count
    seconds: Duration


class LivePair(_Record):
    type: Literal["trial"] = "trial"
    task: str
    hidden: bool
    """Whether the task needs a capability that Iris hides at first."""
    route: Route
    mode: Mode
    native: Attempt
    iris: Attempt


class Timing(_Record):
    type: Literal["timing"] = "timing"
    command: str
    home: Literal["small", "large"]
    seconds: list[Duration] = Field(min_length=1)
    cpu: list[float] = Field(min_length=1)


Measurement = Pair | WarmPair | LivePair | Timing


@dataclass(frozen=True)
class Results:
    header: Header
    records: list[Measurement]

    def of[M: Measurement](self, kind: type[M]) -> list[M]:
        return [record for record in self.records if isinstance(record, kind)]


@contextmanager
def recording(path: Path, header: Header) -> Iterator[Callable[[Measurement], None]]:
    """Each record is on disk once it is given, so an interrupted run keeps what it measured."""
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("w", encoding="utf-8", newline="\n")

    def save(record: Header | Measurement) -> None:
        print(record.model_dump_json(), file=file, flush=True)

    with file:
        save(header)
        yield save


def read_results(path: Path) -> Results:
    text = read_text(path, MAX_FILE_MB << 20)
    shape = TypeAdapter[Header | Measurement](Annotated[Header | Measurement, Field(discriminator="type")])
    records = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            records += [shape.validate_json(line)] if line.strip() else []
        except ValidationError as error:
            problem = error.errors()[0]
            where = ".".join(map(str, problem["loc"])) or "the line"
            raise InputError(
                f"{path}, line {number}: not a result of `iris bench` ({where}: {problem['msg']})."
            ) from None
    headers = [record for record in records if isinstance(record, Header)]
    if len(headers) != 1:
        raise InputError(f"{path} must hold one run of `iris bench`, but it has {len(headers)} header lines.")
    rest = [record for record in records if not isinstance(record, Header)]
    for route in {route for record in rest for route in _routes(record)}:
        if route not in headers[0].prices or not headers[0].prices[route].input:
            raise InputError(f"{path} has no input price for {route}.")
    return Results(headers[0], rest)


def _routes(record: Measurement) -> list[Route]:
    if isinstance(record, WarmPair):
        return [*record.native, *record.iris]
    if isinstance(record, Timing):
        return []
    return [record.case.route if isinstance(record, Pair) else record.route]
