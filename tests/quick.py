"""`pytest --quick` skips a test at the moment it would start a harness.

One that has a command or the window start it is marked `starts_harness`, since that cannot be seen from here.
"""

import inspect
import os
import sys
from pathlib import Path

import pytest

_REASON = "needs a harness"


def _skip_at_start(event, arguments):
    started = event == "subprocess.Popen" and Path(os.fsdecode(arguments[0] or "")).name
    if started and started.startswith(("dsh", "deepseek-harness")) and "PYTEST_CURRENT_TEST" in os.environ:
        pytest.skip(_REASON)


def pytest_collection_modifyitems(items):
    for item in items:
        marked = item.get_closest_marker("starts_harness") or item.get_closest_marker("every_release")
        # These would be skipped in any case, but only after their set-up.
        if marked or "rig.start" in inspect.getsource(item.function):
            item.add_marker(pytest.mark.skip(_REASON))


sys.addaudithook(_skip_at_start)
