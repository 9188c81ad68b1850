"""Runs one Python provider for one agent, as a child of the harness. It needs Python 3.9 and no Iris.

Requests are JSON lines on stdin: first what to load, then calls, one at a time, and `{"cancel": id}`.
Replies are marked JSON lines on stdout. Exceptions reach the log without their message, which may quote
an argument.
"""

import _thread
import contextlib
import faulthandler
import functools
import importlib
import importlib.util
import inspect
import json
import os
import queue
import signal
import sys
import threading
import traceback
from pathlib import Path

MARK = b"\n@iris "
MAX_RESULT_BYTES = 16 << 20
MAX_ERROR_CHARS = 4000
WATCHDOG_GRACE_SECONDS = 5


class RefusedError(Exception):
    """Its message needs no type or traceback."""


def import_pydantic(libraries):
    """The interpreter's own, or else Iris's, which fits an interpreter of the same version."""
    borrowed = [] if importlib.util.find_spec("pydantic") else [libraries]
    sys.path += borrowed
    try:
        for name in ("pydantic_core", "annotated_types", "pydantic.type_adapter", "pydantic.json_schema"):
            importlib.import_module(name)
    except ImportError:
        raise RefusedError(
            f"it needs pydantic 2: run `{sys.executable} -m pip install -U pydantic`"
        ) from None
    finally:
        del sys.path[len(sys.path) - len(borrowed) :]


def import_provider(path):
    if not path.is_file():
        raise RefusedError(f"there is no file {path}")
    sys.path.insert(0, str(path.parent))
    name = f"provider_{path.stem}" if path.stem in sys.modules else path.stem
    # Compiled afresh: cached bytecode misses an edit made within the same second.
    code = compile(path.read_bytes(), str(path), "exec", dont_inherit=True)
    module = sys.modules[name] = type(sys)(name)
    module.__file__ = str(path)
    exec(code, vars(module))
    return module


class Tool:
    def __init__(self, name, function):
        from pydantic import TypeAdapter

        if not (inspect.isroutine(function) or hasattr(function, "__wrapped__")):
            raise RefusedError(f"the module has no function named {name}")
        self.name, self.function = name, function
        # Checking is kept apart from calling, so that the function's own errors stay its own.
        self.arguments = TypeAdapter(functools.wraps(function)(lambda *args, **kwargs: (args, kwargs)))

    def describe(self):
        from typing import get_type_hints

        from pydantic import TypeAdapter
        from pydantic.json_schema import GenerateJsonSchema

        class Untitled(GenerateJsonSchema):
            def field_title_should_be_set(self, schema):
                return False

        parameters = self.arguments.json_schema(schema_generator=Untitled)
        if parameters.get("type") != "object":
            raise RefusedError(f"{self.name} must take all of its arguments by name")
        output = {}
        with contextlib.suppress(Exception):  # The result's type is only a hint for Code mode.
            returned = TypeAdapter(get_type_hints(self.function)["return"])
            output = returned.json_schema(mode="serialization", schema_generator=Untitled)
        description = inspect.getdoc(self.function) or ""
        return {"name": self.name, "description": description, "parameters": parameters, "output": output}

    def bind(self, arguments):
        from pydantic import ValidationError

        try:
            args, kwargs = self.arguments.validate_json(json.dumps(arguments))
        except ValidationError as error:
            problems = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
            raise RefusedError(f"invalid arguments for {self.name}: {'; '.join(problems)}") from None
        return functools.partial(self.function, *args, **kwargs)


class Worker:
    def __init__(self):
        # The protocol moves to private descriptors, out of reach of print, input, C code and children.
        self.requests, self.replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self.inbox = queue.SimpleQueue()
        self.tools = {}
        self.running = self.cancelled = self.loop = self.task = None

    def serve(self):
        signal.signal(signal.SIGINT, self.interrupt)
        threading.Thread(target=self.listen, daemon=True).start()
        while True:
            request = self.inbox.get()
            # Should the harness be killed, this ends even C code that never lets `listen` run.
            faulthandler.dump_traceback_later(request["seconds"] + WATCHDOG_GRACE_SECONDS, exit=True, file=2)
            reply = self.answer(request)
            self.replies.write(MARK + json.dumps({"id": request["id"], **reply}).encode() + b"\n")
            self.replies.flush()
            faulthandler.cancel_dump_traceback_later()

    def listen(self):
        for line in self.requests:
            request = json.loads(line)
            if "cancel" not in request:
                self.inbox.put(request)
                continue
            self.cancelled = request["cancel"]
            if hasattr(signal, "pthread_kill"):
                signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            else:
                _thread.interrupt_main()
        if hasattr(os, "killpg") and os.getpgrp() == os.getpid():
            os.killpg(0, signal.SIGKILL)
        os._exit(0)

    def interrupt(self, *_):
        if self.running is None or self.running != self.cancelled:
            return
        self.running = None
        if not self.task:
            raise KeyboardInterrupt
        self.loop.call_soon_threadsafe(self.task.cancel)

    def answer(self, request):
        try:
            try:
                self.running = request["id"]
                self.interrupt()
                os.chdir(request["cwd"])
                return self.load(request) if "module" in request else self.call(request)
            finally:
                self.running = self.task = None
        except RefusedError as error:
            return {"error": str(error)[:MAX_ERROR_CHARS]}
        except BaseException as error:  # sys.exit() in a tool is that call's failure, too.
            frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != __file__]
            os.write(
                2,
                "".join([*traceback.format_list(frames), type(error).__name__, "\n"]).encode(
                    errors="replace"
                ),
            )
            where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
            return {"error": f"{type(error).__name__}: {error}"[:MAX_ERROR_CHARS] + where}

    def load(self, request):
        import_pydantic(request["libraries"])
        module = import_provider(Path(request["module"]))
        if request["config"] or (hasattr(module, "configure") and "configure" not in request["tools"]):
            self.run(Tool("configure", getattr(module, "configure", None)).bind(request["config"]))
        self.tools = {name: Tool(name, getattr(module, name, None)) for name in request["tools"]}
        return {"tools": [tool.describe() for tool in self.tools.values()]}

    def call(self, request):
        from pydantic_core import to_json

        value = self.run(self.tools[request["name"]].bind(request["arguments"]))
        encoded = to_json(value, inf_nan_mode="null")
        if len(encoded) > MAX_RESULT_BYTES:
            raise RefusedError(f"the result is larger than {MAX_RESULT_BYTES >> 20} MB")
        return {"json": encoded.decode()}

    def run(self, call):
        value = call()
        if not inspect.isawaitable(value):
            return value
        import asyncio

        # One loop for the worker's life, so that a module can keep a client between calls.
        self.loop = self.loop or asyncio.new_event_loop()
        self.task = asyncio.ensure_future(value, loop=self.loop)
        return self.loop.run_until_complete(self.task)


if __name__ == "__main__":
    sys.path[:] = [folder for folder in sys.path if Path(folder) != Path(__file__).parent]
    sys.dont_write_bytecode = True
    Worker().serve()
