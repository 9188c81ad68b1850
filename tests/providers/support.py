"""What the tests of providers share."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx2
import psutil

from iris_core.base.shipped import RESOURCES
from iris_core.config.file import ConfigFile
from iris_core.providers.overview import find_row, overview
from iris_core.rig.replies import Call

EXAMPLE = RESOURCES / "examples" / "text_tools.py"
TEXT_TOOLS = {
    "id": "text-tools",
    "module": str(EXAMPLE),
    "capabilities": [{"id": "text_word_count", "description": "Count words", "ptcCompatible": True}],
}
NOTES_SERVER = Path(__file__).with_name("notes_server.py")
REMOTE_SERVER = Path(__file__).with_name("remote_server.py")


def run(chat, tool, /, **arguments):
    """The text that the model gets for one call."""
    return chat.say("go on", Call(tool, arguments))[-1].result


def turn_on(chat, capability):
    return run(chat, "iris_activate", capabilityId=capability)


def value(chat, tool, /, **arguments):
    return json.loads(run(chat, tool, **arguments))


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def children(harness, script):
    """The ids of the harness's processes that run `script`."""
    found = []
    for child in psutil.Process(harness.process.pid).children(recursive=True):
        try:
            found += [child.pid] if any(word.endswith(script) for word in child.cmdline()) else []
        except psutil.Error:
            continue
    return found


@contextmanager
def remote(kind="http", url="", **environment):
    """The URL of `remote_server.py` on loopback. With `url`, it takes the place of one that was there."""
    command = [sys.executable, REMOTE_SERVER, kind, str(urlsplit(url).port or 0)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | environment) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


def visit(url):
    """As a browser would, following redirects."""
    return httpx2.get(url, follow_redirects=True, trust_env=False)


def row(rig, name):
    """As the page and the command show it."""
    return find_row(overview(ConfigFile(rig.home.config).load().iris, rig.home, rig.ask()), name)
