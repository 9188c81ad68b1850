"""Temporary homes, a scripted model and the real harness, put together."""

import asyncio
import json
import os
import site
import sys
import tempfile
import uuid
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from iris_core.base.files import write_atomically
from iris_core.base.home import Home
from iris_core.base.shipped import RESOURCES
from iris_core.config.file import ConfigFile
from iris_core.control import client
from iris_core.control.launch import stop_bridge
from iris_core.dsh.row import WITHOUT_INSTALLED, plugin_row
from iris_core.protocol import client as said
from iris_core.rig.harness import Harness, Row
from iris_core.rig.model import ScriptedModel, Step
from iris_core.rig.requests import Request

FLASH, PRO = "deepseek-flash", "deepseek-v4-pro"
CATALOG_SERVER = RESOURCES / "rig" / "catalog_server.py"
_PROVIDER = "deepseek-official"


@dataclass
class Chat:
    """One session of a harness."""

    model: ScriptedModel
    harness: Harness
    id: str

    @property
    def requests(self) -> list[Request]:
        return self.model.requests[self.id]

    def begin(self, text: str, *steps: Step) -> Future[Any]:
        """Sends the user's message. The model takes `steps`, then ends the turn."""
        self.model.script(self.id, steps)
        return self.harness.begin("prompt", sessionId=self.id, text=text)

    def say(self, text: str, *steps: Step) -> list[Request]:
        """Runs a whole turn, and gives its requests."""
        start = len(self.requests)
        self.begin(text, *steps).result()
        return self.requests[start:]

    def command(self, line: str) -> Any:
        """A slash command, such as `/compact`."""
        return self.harness.ask("command", sessionId=self.id, line=line)

    def select_model(self, model: str) -> None:
        self.harness.ask("selectModel", sessionId=self.id, provider=_PROVIDER, model=model)


class Rig:
    """Everything lives under `root`, and nothing reaches the network or the user's files."""

    def __init__(self, root: Path, *, report_usage: bool = True, command: Sequence[str] = ()) -> None:
        """`command` starts a harness, the bundled one by default."""
        self.command = command
        self.port = 0
        """Of the harness's web server. Harness 0.1 names it in the prompt, so a new one breaks the cache."""
        self.root = root
        self.home = Home.at(root / "iris")
        self.harness_home = root / "dsh"
        self.workspace = root / "workspace"
        for folder in (self.workspace, root / "user", root / "temp"):
            folder.mkdir(parents=True, exist_ok=True)
        self.model = ScriptedModel(report_usage=report_usage)
        self.harnesses: list[Harness] = []
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DSH_", "DEEPSEEK_"))}
        self.environment = {
            **inherited,
            **self.home.environment,
            # The harness reads skills and instructions from the user's home, and unpacks itself in temp.
            **dict.fromkeys(("HOME", "USERPROFILE"), str(root / "user")),
            **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(root / "temp")),
            "PYTHONUSERBASE": site.getuserbase(),
            **dict.fromkeys(("NO_PROXY", "no_proxy"), "127.0.0.1"),
            "DSH_HOME": str(self.harness_home),
            "DSH_TELEMETRY_DISABLED": "1",
            "DSH_PERMISSION_MODE": "danger-full-access",
            "DEEPSEEK_BASE_URL": self.model.url,
            "DEEPSEEK_API_KEY": "scripted",
        }

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self, *rows: Row, iris: bool = True, environment: Mapping[str, str] | None = None) -> Harness:
        offline = [{"id": "session-title-llm", "disabled": True}]
        plugin = [WITHOUT_INSTALLED, plugin_row(self.home, scripted=True)] if iris else []
        patch = self.root / f"patch-{uuid.uuid4().hex[:8]}.json"
        variables = {**self.environment, **(environment or {})}
        harness = Harness(
            patch, [*offline, *rows, *plugin], self.workspace, variables, self.command, self.port
        )
        self.harnesses.append(harness)
        return harness

    def chat(
        self,
        harness: Harness | None = None,
        *,
        mode: str = "standard",
        model: str = FLASH,
        resume: str | None = None,
        workspace: Path | None = None,
    ) -> Chat:
        """A new session, or one resumed by id, in the latest harness by default."""
        harness = harness or self.harnesses[-1]
        if resume:
            harness.ask("resume", sessionId=resume)
            return Chat(self.model, harness, resume)
        created = harness.ask("create", agentPreset=mode, cwd=str(workspace or self.workspace))
        chat = Chat(self.model, harness, created["sessionId"])
        chat.select_model(model)
        return chat

    def mcp_server(self, name: str, tools: Sequence[Mapping[str, Any]], instructions: str = "") -> Row:
        """The row of a server that lists `tools`. Calling this again changes what a running one lists."""
        launch = self.mcp_command(name, tools, instructions)
        config = {"transport": "stdio", "serverName": name, **launch}
        return {"insert": [{"id": f"mcp-{name}", "name": "@deepseek-ai/dsh-mcp-client", "config": config}]}

    def mcp_command(
        self, name: str, tools: Sequence[Mapping[str, Any]], instructions: str = ""
    ) -> dict[str, Any]:
        """The same server as an entry of `mcpServers`."""
        listing = self.root / "servers" / f"{name}.json"
        complete = [{"inputSchema": {"type": "object"}, **tool} for tool in tools]
        write_atomically(listing, json.dumps({"instructions": instructions, "tools": complete}))
        return {"command": sys.executable, "args": ["-I", "-S", str(CATALOG_SERVER), str(listing)]}

    def skill(self, name: str, description: str, body: str = "", workspace: Path | None = None) -> None:
        folder = (workspace or self.workspace) / ".dsh" / "skills" / name
        header = f"---\nname: {name}\ndescription: {json.dumps(description)}\n---\n"
        write_atomically(folder / "SKILL.md", header + (body or f"Steps of {name}."))

    def configure(self, keys: str, value: object) -> None:
        """Sets a key such as `iris.policy`, and waits until a running bridge has applied it."""
        ConfigFile(self.home.config).set(keys.split("."), value)
        with suppress(client.NotRunningError):
            self.ask(said.Reload())

    def ask(self, request: said.Request | None = None) -> said.Status:
        return asyncio.run(client.ask(self.home, request or said.GetStatus()))

    def close(self) -> None:
        for harness in self.harnesses:
            harness.close()
        stop_bridge(self.home)
        self.model.close()


@contextmanager
def temporary_rig(name: str = "bench", **options: Any) -> Iterator[Rig]:
    with (
        tempfile.TemporaryDirectory(prefix=f"iris-{name}-", ignore_cleanup_errors=True) as folder,
        Rig(Path(folder).resolve(), **options) as rig,
    ):
        yield rig
