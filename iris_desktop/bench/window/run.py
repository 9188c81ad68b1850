"""Times the window, in processes of its own. It needs a display."""

import json
import os
import statistics
import time
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from iris_core.base.errors import InputError, IrisError
from iris_core.base.home import Home
from iris_core.journal.writer import JournalWriter
from iris_core.rig.rig import Rig, temporary_rig
from iris_desktop.bench.processes import run_python
from iris_desktop.bench.synthetic import SyntheticSession
from iris_desktop.bench.year import write_year
from iris_desktop.preflight import window_problem

_EVERYDAY_STEPS, _EVERYDAY_CAPABILITIES = 200, 500


def measure(steps: int, capabilities: int, frames: int, launches: int, idle_seconds: int) -> dict[str, Any]:
    if steps <= frames:
        raise InputError("There must be more steps than frames.")
    with temporary_rig() as everyday, temporary_rig() as large:
        _invent(everyday.home, "everyday", _EVERYDAY_STEPS, _EVERYDAY_CAPABILITIES)
        _invent(large.home, "large", steps, capabilities)
        return _launches(everyday, launches, idle_seconds) | _part("frames", large, large.root, frames)


def measure_overview(sessions: int, steps: int, launches: int) -> dict[str, dict[str, float]]:
    """The first run of each only warms the caches."""
    with temporary_rig() as rig:
        home = rig.home
        with JournalWriter(home.journal) as journal:
            write_year(journal, sessions, steps)

        def at_a_click() -> dict[str, float]:
            _invent(home, f"at-work-{time.time()}", 1, _EVERYDAY_CAPABILITIES)
            return _part("overview", rig)

        month_ago = str(date.today() - timedelta(30))
        measures: dict[str, Callable[[], dict[str, float]]] = {
            "The Overview at launch, from the first paint": lambda: _part("overview", rig),
            "The Overview at a click": at_a_click,
            "iris spend, 31 days": lambda: _command(rig, "spend", "--since", month_ago),
            "iris spend, all time": lambda: _command(rig, "spend"),
        }
        runs = {name: [measure() for _ in range(launches + 1)][1:] for name, measure in measures.items()}
    return {
        name: {key: statistics.median(run[key] for run in found) for key in found[0]}
        for name, found in runs.items()
    }


def _command(rig: Rig, *arguments: str) -> dict[str, float]:
    run = run_python(rig, "-m", "iris_desktop", *arguments)
    return {"seconds": run.seconds, "cpu": run.cpu}


def _invent(home: Home, session: str, steps: int, capabilities: int) -> None:
    with JournalWriter(home.journal) as journal:
        SyntheticSession(session, capabilities=capabilities).write(journal, steps)


def _part(module: str, rig: Rig, *arguments: object) -> dict[str, Any]:
    if problem := window_problem():
        raise IrisError(problem)
    # The display's key is by default in the user's home, which the rig replaces.
    key = os.environ.get("XAUTHORITY", str(Path.home() / ".Xauthority"))
    run = run_python(rig, "-m", f"iris_desktop.bench.window.{module}", *arguments, XAUTHORITY=key)
    return dict(json.loads(run.output.splitlines()[0]))


def _launches(rig: Rig, count: int, idle_seconds: int) -> dict[str, dict[str, float]]:
    """Medians, of runs that alternate between the two windows. The first of each only warms the caches."""
    for module in ("bare", "launch"):
        _part(module, rig, 0)
    idle = _part("launch", rig, idle_seconds)
    runs: dict[str, list[float]] = {}
    for _ in range(count):
        for module in ("bare", "launch"):
            began = time.time()
            for name, value in _part(module, rig, 0).items():
                runs.setdefault(f"{module} {name}", []).append(value if name == "cpu" else value - began)
    median = {name: statistics.median(values) * 1000 for name, values in runs.items()}
    return {
        "launch": {
            "bare": median["bare painted"],
            "first_paint": median["launch painted"],
            "ratio": median["launch painted"] / median["bare painted"],
            "cpu_ratio": median["launch cpu"] / median["bare cpu"],
            "first_chart": median["launch charted"],
        },
        "idle": {"megabytes": idle["idle_bytes"] / 1e6, "percent_of_a_core": idle["idle_core"] * 100},
    }
