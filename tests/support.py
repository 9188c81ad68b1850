"""Helpers that tests of several areas share."""

import time

from iris_core.journal.queries import subagents_of
from iris_core.journal.reader import JournalReader
from iris_core.rig.rig import Chat
from iris_core.rig.script import activate, forward, in_code, program, search

__all__ = ["activate", "eventually", "forward", "in_code", "program", "recorded", "search"]


def eventually(probe, seconds=40):
    """The probe's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := probe()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)
    return value


def recorded(rig, chat, kind=None, steps=None):
    """The session's journal events, once the end of its last request has arrived."""
    with JournalReader(rig.home.journal) as journal:
        eventually(
            lambda: any(s.seconds is not None for s in journal.steps(chat.id, steps or len(chat.requests)))
        )
        return [event for _, event in journal.events(chat.id, kind=kind)]


def fork_of(chat):
    return Chat(chat.model, chat.harness, chat.harness.ask("fork", sessionId=chat.id)["sessionId"])


def child_of(rig, parent):
    """The session's latest subagent."""
    with JournalReader(rig.home.journal) as journal:
        return Chat(rig.model, parent.harness, subagents_of(journal, parent.id)[-1])
