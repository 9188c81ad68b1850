"""What a running session is doing, in words."""

import time
from typing import TYPE_CHECKING

from iris_core.base.text import tr
from iris_core.protocol.ids import Id
from iris_desktop.theme import Tone

if TYPE_CHECKING:
    from iris_core.protocol.client import Now

TICK_MS = 1000
"""How often a text with a time in it must be made anew."""


def now_text(now: Now) -> str:
    tool = Id(now.tool or "").spoken
    if now.state == "idle":
        return tr("Waiting for your message")
    if now.state == "thinking":
        doing = tr("Thinking")
    elif now.state == "tool":
        doing = tr("Running {tool}").format(tool=tool)
    elif now.asks == "approval":
        doing = tr("Approve {tool}?").format(tool=tool) if tool else tr("Waiting for your approval")
    else:
        doing = tr("Waiting for your answer")
    minutes, seconds = divmod(max(int(time.time() - now.since), 0), 60)
    # The time comes first, so that a long name does not push it out of sight.
    return f"{minutes}:{seconds:02} · {doing}"


def now_tone(now: Now) -> Tone:
    return "warn" if now.state == "waiting" else "neutral" if now.state == "idle" else "accent"
