"""A scripted model on loopback that speaks the harness's Messages API and records every request."""

from __future__ import annotations

import itertools
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from iris_core.rig.requests import Request, compact

CHARACTERS_PER_TOKEN = 4
UNSCRIPTED = "*"
"""The script of sessions that have none of their own, such as subagents."""


@dataclass(frozen=True)
class Call:
    name: str
    arguments: object = field(default_factory=dict)


Reply = str | Call | list[Call]
"""Text ends the turn; calls continue it."""
Step = Reply | Callable[[Request], Reply]


class ScriptedModel:
    def __init__(self, *, report_usage: bool = True) -> None:
        self.requests: dict[str, list[Request]] = defaultdict(list)
        self.report_usage = report_usage
        self._scripts: dict[str, deque[Step]] = defaultdict(deque)
        self._prompts: dict[str, list[str]] = {}
        self._call_ids = itertools.count(1)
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
        reply: Reply = "Summary of the work so far."
        if not auxiliary:
            self.requests[request.session].append(request)
            steps = self._scripts[request.session if request.session in self._scripts else UNSCRIPTED]
            step = steps.popleft() if steps else "Done."
            reply = step(request) if callable(step) else step
        events = self._events(reply, self._usage(request) if self.report_usage and not auxiliary else None)
        return "".join(f"event: {event['type']}\ndata: {compact(event)}\n\n" for event in events).encode()

    def _events(self, reply: Reply, usage: dict[str, int] | None) -> Iterator[dict[str, Any]]:
        message = {"id": "scripted", "type": "message", "role": "assistant", "content": []}
        yield {"type": "message_start", "message": {**message, "usage": usage or {}}}
        for index, part in enumerate(reply if isinstance(reply, list) else [reply]):
            if isinstance(part, Call):
                call_id = f"call_{time.time_ns():x}_{next(self._call_ids)}"
                block = {"type": "tool_use", "id": call_id, "name": part.name, "input": {}}
                delta = {"type": "input_json_delta", "partial_json": compact(part.arguments)}
            else:
                block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": part}
            yield {"type": "content_block_start", "index": index, "content_block": block}
            yield {"type": "content_block_delta", "index": index, "delta": delta}
            yield {"type": "content_block_stop", "index": index}
        stop = {"stop_reason": "end_turn" if isinstance(reply, str) else "tool_use"}
        output = {"output_tokens": len(str(reply)) // CHARACTERS_PER_TOKEN} if usage else {}
        yield {"type": "message_delta", "delta": stop, "usage": output}
        yield {"type": "message_stop"}

    def _usage(self, request: Request) -> dict[str, int]:
        """Token counts of a provider with a prefix cache, at a fixed number of characters a token."""
        deferred = {tool["name"]: compact(tool) for tool in request.tools if tool.get("defer_loading")}
        parts = [request.body["model"], request.system]
        parts += [compact(tool) for tool in request.tools if tool["name"] not in deferred]
        for block in (block for message in request.messages for block in message["content"]):
            added = block["tool"]["name"] if block["type"] == "tool_addition" else ""
            parts.append(deferred.get(added) or compact(block))
        pairs = zip(parts, self._prompts.get(request.session, ()), strict=False)
        cached = sum(len(new) for new, _ in itertools.takewhile(lambda pair: pair[0] == pair[1], pairs))
        self._prompts[request.session] = parts
        return {
            "input_tokens": (sum(map(len, parts)) - cached) // CHARACTERS_PER_TOKEN,
            "cache_read_input_tokens": cached // CHARACTERS_PER_TOKEN,
        }


def _handler(model: ScriptedModel) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def handle(self) -> None:
            # A harness that is stopped mid-request is no fault of the model's.
            try:
                super().handle()
            except ConnectionError:
                self.close_connection = True

        def do_POST(self) -> None:
            raw = self.rfile.read(int(self.headers.get("content-length", 0)))
            if not self.path.endswith("/messages"):
                self.send_error(404)
                return
            request = Request(self.headers.get("x-deepseek-harness-session-id", ""), raw, time.perf_counter())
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
