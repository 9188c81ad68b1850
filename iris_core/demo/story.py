"""What happens in the demo. The model's replies are scripted; each figure that is told is measured."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from iris_core.base.text import tr
from iris_core.insight.money import money
from iris_core.insight.pricing import Pricing
from iris_core.insight.spend import Spending
from iris_core.journal.reader import JournalReader
from iris_core.protocol.client import Switch
from iris_core.protocol.events import Mounted
from iris_core.rig.model import UNSCRIPTED, Step
from iris_core.rig.replies import Call, Reply
from iris_core.rig.requests import Request
from iris_core.rig.rig import FLASH, PRO, Chat, Rig
from iris_core.rig.script import activate, forward, in_code, search

Remark = Callable[[Request], str]
_APPROVAL_MS = 2500
_ASK_BEFORE_DEPLOYING = """
    ctx.get('approval').setPolicy(ctx.agents.get(args), 'ask');
    ctx.on('tools/pre-execute', (call, next) =>
        call.arguments?.description === 'Deploy' ? { kind: 'ask', reason: 'It changes staging' } : next());
"""


@dataclass
class Story:
    rig: Rig
    project: Path
    tell: Callable[[str], None]
    pause: Callable[[], None]

    def play(self) -> None:
        main = self._chat(tr("Fix the login bug"), "standard", FLASH)
        self._fix_login(main)
        self._count_words(main)
        self._meet_limits(main)
        self._check_release(main)
        self._delegate(main)
        self._triage_on_pro()
        self._write_code()
        self._switch_off_and_on()
        self._run_up_a_bill()
        self._wrap_up(main)

    def _fix_login(self, chat: Chat) -> None:
        edit = {"file_path": "login.py", "old_string": "password.lower()", "new_string": "password"}
        self._turn(
            chat,
            "Get issue 42 from the tracker, and fix the login bug that it describes.",
            self._remark(forward(Call("mcp__tracker__get_issue", {"id": "42"})), self._opening),
            self._remark(
                forward(Call("grep", {"pattern": "password"})),
                tr("A card gave the tool's signature, so one step both activated it and called it."),
            ),
            Call("job_list"),
            self._remark(
                Call("job_list"),
                tr("It called a hidden tool directly. The call failed, and Iris revealed the tool."),
            ),
            Call("read", {"file_path": "login.py"}),
            Call("edit", edit),
            Call("read", {"file_path": "test_login.py"}),
        )

    def _count_words(self, chat: Chat) -> None:
        searched = tr("It searched for “count words”, and found a Python tool. Times loaded: {count}.")
        called = tr("It called text_word_count. Times loaded: {count}. The tool answered: {result}")
        self._turn(
            chat,
            "Keep the summary short, and check its length.",
            search("count words"),
            self._remark(
                forward(Call("text_word_count", {"text": "Iris opens only when needed."})),
                lambda _: searched.format(count=self._applied(chat)),
            ),
            self._remark(
                Call("skill", {"name": "code-review"}),
                lambda request: called.format(count=self._applied(chat), result=request.result),
            ),
        )

    def _meet_limits(self, chat: Chat) -> None:
        self._turn(
            chat,
            "Clean up after the test run, and tell the others.",
            activate("mcp:database/delete_table"),
            self._remark(
                search("send fax"),
                tr("It asked for a tool that the operator denies, and was refused."),
            ),
            activate("mcp:chat"),
            self._remark(
                Call("mcp__chat__create_channel_post", {"fields": {"text": "Login is fixed."}}),
                tr("The chat server was only a declaration. Activation connected it, for this agent."),
            ),
        )

    def _check_release(self, chat: Chat) -> None:
        def shell(command: str, description: str) -> Call:
            return Call(
                "pwsh" if os.name == "nt" else "bash", {"command": command, "description": description}
            )

        chat.harness.evaluate(_ASK_BEFORE_DEPLOYING, chat.id)
        chat.harness.ask("approvals", afterMs=_APPROVAL_MS)
        self._turn(
            chat,
            "Look through the access log, build the release, and deploy it to staging.",
            [Call("read", {"file_path": name}) for name in ("access.log", "README.md")],
            self._remark(
                shell("cat CHANGELOG.md", "Read the changelog"),
                lambda request: tr("One result added {size:,} characters to every later request.").format(
                    size=len(request.result)
                ),
            ),
            self._remark(
                shell("sleep 2; echo Built", "Build the release"),
                tr("A command failed, and the next one is slow. Calls shows both."),
            ),
            self._remark(
                shell("echo Deployed to staging", "Deploy"),
                tr("This call waits for approval. The sidebar shows what each session is doing."),
            ),
        )

    def _delegate(self, chat: Chat) -> None:
        child = [
            forward(Call("glob", {"pattern": "*.py"})),
            Call("read", {"file_path": "login.py"}),
        ]
        self.rig.model.script(UNSCRIPTED, [self._paced(step) for step in child])
        task = {"description": "Look for the same bug", "prompt": "Look for the same bug in other files."}
        self._turn(
            chat,
            "Have a subagent look for the same mistake elsewhere.",
            activate("tool:subagent"),
            self._remark(Call("subagent", task), tr("A subagent starts, with an aperture of its own.")),
        )
        chat.harness.settle()

    def _triage_on_pro(self) -> None:
        chat = self._chat(tr("Triage the alerts"), "standard", PRO)
        self._turn(
            chat,
            "List the open alerts, and find the code behind them.",
            activate("mcp:monitoring/list_alert"),
            self._remark(
                forward(Call("mcp__monitoring__list_alert", {"limit": 5})),
                tr("V4-Pro cannot add tools mid-conversation, so it calls them through iris_call."),
            ),
            forward(Call("grep", {"pattern": "check"})),
            search("send fax"),
        )

    def _write_code(self) -> None:
        chat = self._chat(tr("Audit the containers"), "ptc", FLASH)
        self._turn(
            chat,
            "Which containers are running?",
            in_code(activate("mcp:cloud/list_container")),
            self._remark(
                in_code(Call("mcp__cloud__list_container")),
                tr("In Code mode, the new bindings are there for the next program."),
            ),
            in_code(Call("grep", {"pattern": "Shop"})),
        )

    def _switch_off_and_on(self) -> None:
        chat = self._chat(tr("Compare with native"), "cordis", FLASH)
        readme = Call("read", {"file_path": "README.md"})
        self._turn(chat, "What is this project?", readme)
        off = tr("The operator switched Iris off for this session: {count} tools, {size:,} characters.")
        on = tr("And on again: {count} tools, {size:,} characters.")
        for enabled, line in ((False, off), (True, on)):
            self.rig.ask(Switch(session=chat.id, enabled=enabled))
            request = self._turn(chat, "Read it once more.", readme)[0]
            self.tell(line.format(count=len(request.tools), size=request.size))

    def _run_up_a_bill(self) -> None:
        (project := self.project.with_name("operations")).mkdir()
        chat = self._chat(tr("Summarise the log"), "standard", FLASH, project)
        self._turn(
            chat, "Summarise the shop's log.", Call("read", {"file_path": str(self.project / "access.log")})
        )
        chat.select_model(PRO)
        self._turn(chat, "Think harder about the failed logins.")
        with JournalReader(self.rig.home.journal) as journal:
            totals = Spending.read(journal, Pricing(), 0).since(0).totals
        line = tr(
            "In another project, a change of model billed a long log twice. "
            "The Overview lists that break, and what all sessions would have cost so far: {cost}."
        )
        self.tell(line.format(cost=money(totals.cost)))
        self.pause()

    def _wrap_up(self, chat: Chat) -> None:
        chat.command("/compact")
        self._turn(
            chat,
            "Create a pull request in the tracker, and add a comment to the issue.",
            self._remark(
                activate(["mcp:tracker/create_pull_request", "mcp:tracker/create_comment"]),
                tr("After a compaction, all that was revealed is still there."),
            ),
            Call("mcp__tracker__create_pull_request", {"fields": {"title": "Keep the case of passwords"}}),
            Call("mcp__tracker__create_comment", {"id": "42"}),
            forward(Call("grep", {"pattern": "lower"})),
        )
        self.tell(tr("That is the whole story. The model was scripted; the harness and Iris were real."))

    def _opening(self, request: Request) -> str:
        available = max(session.available for session in self.rig.ask().sessions)
        line = tr(
            "The session starts with {count} tools in view, of {available} capabilities: {size:,} characters."
        )
        return line.format(count=len(request.tools), available=available, size=request.size)

    def _applied(self, chat: Chat) -> int:
        with JournalReader(self.rig.home.journal) as journal:
            mounts = journal.events_of(chat.id, Mounted)
        return sum(mount.source == "provider:text-tools" and not mount.error for mount in mounts)

    def _chat(self, title: str, mode: str, model: str, workspace: Path | None = None) -> Chat:
        chat = self.rig.chat(mode=mode, model=model, workspace=workspace or self.project)
        chat.harness.ask("rename", sessionId=chat.id, title=title)
        return chat

    def _turn(self, chat: Chat, message: str, *steps: Step) -> list[Request]:
        return chat.say(message, *map(self._paced, steps))

    def _paced(self, step: Step) -> Step:
        def paced(request: Request) -> Reply:
            reply = step(request) if callable(step) else step
            self.pause()
            return reply

        return paced

    def _remark(self, reply: Reply, remark: str | Remark) -> Step:
        def step(request: Request) -> Reply:
            self.tell(remark if isinstance(remark, str) else remark(request))
            self.pause()
            return reply

        return step
