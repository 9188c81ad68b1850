"""Helpers that tests of several areas share."""

import json
import time

from iris_core.journal.reader import JournalReader
from iris_core.rig.model import Call


def eventually(probe, seconds=40):
    """The probe's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := probe()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)
    return value


def activate(capability):
    return Call("iris_activate", {"capabilityId": capability})


def search(query, **options):
    return Call("iris_search", {"query": query, **options})


def forward(call):
    return Call("iris_call", {"name": call.name, "arguments": call.arguments})


def program(code):
    return Call("run_code", {"description": "Scripted program", "code": code})


def in_code(call):
    return program(f"return await tools[{json.dumps(call.name)}]({json.dumps(call.arguments)})")


def recorded(rig, chat, kind=None):
    """The session's journal events, once the end of its last request has arrived."""
    with JournalReader(rig.home.journal) as journal:
        eventually(lambda: any(s.seconds is not None for s in journal.steps(chat.id, len(chat.requests))))
        return [event for _, event in journal.events(chat.id, kind=kind)]
