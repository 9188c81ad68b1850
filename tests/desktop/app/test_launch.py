"""The window as a process of its own."""

import json
import signal
import subprocess
import sys

import pytest

from iris_desktop import preflight
from tests.support import eventually

linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")


@linux
def test_with_no_display_the_command_says_so(iris, rig):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in rig.environment.items() if name not in hidden}
    assert "no display" in iris(status=1, env=environment).stderr


@linux
def test_missing_libraries_are_named_by_their_packages(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    assert preflight.window_problem() is None
    monkeypatch.setitem(preflight._QT, "libiris-absent.so.1", "libabsent1")
    assert preflight.window_problem().endswith("sudo apt install libabsent1")


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.starts_harness
def test_an_interrupted_demo_leaves_no_file(rig):
    temp = rig.root / "temp"
    with subprocess.Popen([sys.executable, "-m", "iris_desktop", "demo"], env=rig.environment) as process:
        try:
            eventually(lambda: list(temp.glob("iris-demo-*/iris/journal.sqlite3")))
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 0
        finally:
            process.kill()
    assert not list(temp.glob("iris-demo-*")) and not rig.home.data.exists()


@pytest.mark.starts_harness
def test_the_benchmark_measures_everything(iris):
    small = ("--steps", 50, "--capabilities", 100, "--frames", 3, "--launches", 1, "--idle-seconds", 1)
    figures = json.loads(iris("bench", "window", "--json", *small).stdout)
    assert {"launch", "idle", "latency", "open", "scrub", "graph_pan", "keystroke"} <= figures.keys()
    assert figures["idle"]["megabytes"] > 0 and figures["latency"]["wall_p95"] > 0
