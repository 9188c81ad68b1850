"""A scripted model on loopback that speaks the harness's model APIs and records every request."""

import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from iris_core.base.model import compact
from iris_core.rig.replies import Reply, Usage, as_chat_completion, as_messages
from iris_core.rig.requests import Request

CHARACTERS_PER_TOKEN = 4
UNSCRIPTED = "*"
"""The script of sessions that have none of their own, such as subagents."""


Step = Reply | Callable[[Request], Reply]


class ScriptedModel:
    def __init__(self, *, report_usage: bool = True) -> None:
        self.requests: dict[str, list[Request]] = defaultdict(list)
        self.report_usage = report_usage
        self._scripts: dict[str, deque[Step]] = defaultdict(deque)
        self.summary = "Summary of the work so far."
        """The reply to a compaction."""
        self.billed: list[tuple[str, Usage]] = []
        """The model and the usage of every reply."""
        self.cache: set[int] = set()
        """Sessions share it, as DeepSeek's do. Clear it to let it expire."""
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler(self))
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True)
        self._thread.start()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self._server.server_port}"

    def script(self, session: str, steps: Iterable[Step]) -> None:
        self._scripts[session] = deque(steps)

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()
        self._thread.join()

    def answer(self, request: Request, *, auxiliary: bool) -> bytes:
        """`auxiliary` marks the harness's own calls, such as a compaction's, which take no script step."""
        reply: Reply = self.summary
        if not auxiliary:
            self.requests[request.session].append(request)
            steps = self._scripts[request.session if request.session in self._scripts else UNSCRIPTED]
            step = steps.popleft() if steps else "Done."
            reply = step(request) if callable(step) else step
        usage = self._usage(request, reply) if self.report_usage else None
        return (as_chat_completion if request.is_chat_completion else as_messages)(reply, usage).encode()

    def _usage(self, request: Request, reply: Reply) -> Usage:
        """Token counts of a provider with a prefix cache, at a fixed number of characters a token."""
        deferred = {tool["name"]: compact(tool) for tool in request.tools if tool.get("defer_loading")}
        parts = [request.body["model"], request.system]
        parts += [compact(tool) for tool in request.tools if tool["name"] not in deferred]
        for block in (block for message in request.messages for block in message["content"]):
            added = block["tool"]["name"] if block["type"] == "tool_addition" else ""
            parts.append(deferred.get(added) or compact(block))
        prefix = cached = 0
        for part in parts:
            prefix = hash((prefix, part))
            cached += len(part) * (prefix in self.cache)
            self.cache.add(prefix)
        sizes = sum(map(len, parts)) - cached, cached, len(str(reply))
        usage = Usage(*(size // CHARACTERS_PER_TOKEN for size in sizes))
        self.billed.append((request.body["model"], usage))
        return usage


def _handler(model: ScriptedModel) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def handle(self) -> None:
            # A harness that is stopped mid-request is no fault of the model's.
            with suppress(ConnectionError):
                super().handle()

        def do_POST(self) -> None:
            raw = self.rfile.read(int(self.headers.get("content-length", 0)))
            is_chat_completion = self.path.endswith("/chat/completions")
            if not (is_chat_completion or self.path.endswith("/messages")):
                self.send_error(404)
                return
            session = self.headers.get("x-deepseek-harness-session-id", "")
            request = Request(session, raw, time.perf_counter(), is_chat_completion=is_chat_completion)
            body = model.answer(request, auxiliary="x-deepseek-harness-compact" in self.headers)
            self.send_response(200)
            self.send_header("content-type", "text/event-stream")
            self.send_header("content-length", str(len(body)))
            self.end_headers()
            request.answered = time.perf_counter()
            self.wfile.write(body)

        def log_message(self, format: str, *args: object) -> None:
            pass

    return Handler
