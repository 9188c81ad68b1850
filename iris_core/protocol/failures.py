"""Why a provider or server did not start or has stopped: a code with values, worded where it is read."""

import re
from typing import Annotated, Any

from pydantic import Field, field_validator, model_validator

from iris_core.base.model import Model
from iris_core.base.text import Text, tr

_SHOWN_CHARS = 600
COLORS = re.compile(r"\x1b\[[0-9;]*m")
"""A terminal's codes for them."""
_COMPLAINT = re.compile(r"error|exception|fatal|panic|cannot|can't|not found|no such|invalid|required", re.I)
# Stack frames, quoted source, an error's properties, and what npm adds after the cause.
_NOISE = re.compile(r"\s|[{}]$|Node\.js v\d|npm (error|ERR!) A complete log")


def _sentences() -> dict[str, Text]:
    return {
        "unset": tr("the environment variable {name} is not set"),
        "slow-start": tr("it did not start within {seconds} s"),
        "taken": tr("another tool is already named {name}"),
        "waiting": tr("it needs services that this harness does not have: {names}"),
        "unregistered": tr("it did not register {names}"),
        "blocked": tr("it crashed or blocked the harness"),
        "no-program": tr("the program {program} cannot be started ({reason})"),
        "no-folder": tr("the working directory {path} does not exist"),
        "ended": tr("its process ended"),
        "exited": tr("its process ended with exit code {status}"),
        "killed": tr("its process was ended by {signal}"),
        "unreachable": tr("the server cannot be reached ({reason})"),
        "refused": tr("the server answered with HTTP {status}"),
        "forgotten": tr("the server no longer knows this connection, as after a restart"),
        "no-tool": tr("the server no longer has the tool {name}"),
        "expired": tr("the server no longer takes its token"),
        "sign-in": tr("you need to sign in"),
        "no-registration": tr("the server lets only known apps sign in, so give it a token in a header"),
        "sse-only": tr("the server speaks only SSE, so its settings need type: sse"),
    }


class Failure(Model):
    code: Annotated[str, Field(max_length=64)] = "other"
    """`other` is someone else's words, in `text`."""
    values: dict[str, str | int | float] = {}
    output: str = ""
    """The line that says most of what its process printed. It may be given all of that."""

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {"values": {"text": value}} if isinstance(value, str) else value

    @field_validator("output")
    @classmethod
    def _telling_line(cls, output: str) -> str:
        lines = [line for line in COLORS.sub("", output).splitlines() if line.strip()]
        spoken = [line for line in lines if not _NOISE.match(line)] or lines
        return ([line for line in spoken if _COMPLAINT.search(line)] or spoken or [""])[-1].strip()

    @classmethod
    def of(cls, code: str, **values: str | float) -> Failure:
        return cls(code=code, values=values)

    def after(self, output: str) -> Failure:
        return Failure(code=self.code, values=self.values, output=output)

    @property
    def text(self) -> Text:
        """In the operator's language, with the program's own words first."""
        source, values = self._sentence()
        told = Text(source, values)
        return (
            Text("{output} ({text})", {"output": self._shown_output, "text": told}) if self.output else told
        )

    @property
    def english(self) -> str:
        """For the model, logs and JSON."""
        source, values = self._sentence()
        return f"{self._shown_output} ({source.format(**values)})" if self.output else source.format(**values)

    @property
    def _shown_output(self) -> str:
        return self.output[:_SHOWN_CHARS]

    def _sentence(self) -> tuple[str, dict[str, object]]:
        source = known.source if (known := _sentences().get(self.code)) else "{text}"
        names = re.findall(r"\{(\w+)\}", source)
        return source, {name: str(self.values.get(name, self.code))[:_SHOWN_CHARS] for name in names}
