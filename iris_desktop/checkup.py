"""Checks of an installation. None of them starts a bridge or changes a setting."""

import os
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from iris_core.base.errors import HarnessError, IrisError
from iris_core.base.files import is_missing
from iris_core.base.home import Home
from iris_core.base.projects import real_folder
from iris_core.base.text import plural, unpack
from iris_core.config.watch import WatchedConfig
from iris_core.control import client
from iris_core.dsh import bundled, install
from iris_core.dsh.locations import harness_home, patch_file
from iris_core.dsh.plugin_copy import PluginCopy
from iris_core.dsh.records import harness_homes
from iris_core.insight.levels import failure_text, harness_name, level_problems, level_purpose, level_summary
from iris_core.journal.queries import first_damage
from iris_core.journal.reader import JournalReader
from iris_core.operations.bridge import ask, current_status
from iris_core.operations.projects import project_problems, read_in_force
from iris_core.operations.settings import settings_problems
from iris_core.protocol.client import CheckDenials, Status

State = Literal["ok", "note", "problem"]
Result = tuple[State, str]


@dataclass(frozen=True)
class Finding:
    check: str
    state: State
    detail: str


def examine(home: Home) -> list[Finding]:
    checks: dict[str, Callable[[Home], Result]] = {
        "home": _home,
        "config": _config,
        "projects": _projects,
        "journal": _journal,
        "bundled harness": _bundled,
        "plugin": _plugin,
        "bridge": _bridge,
        "levels": _levels,
        "denials": _denials,
        "window": _window,
    }
    findings = []
    for name, check in checks.items():
        try:
            findings.append(Finding(name, *check(home)))
        except IrisError as error:
            findings.append(Finding(name, "problem", error.message))
    return findings


def examine_harness(command_line: str) -> list[Finding]:
    """Tries each level on that harness. None of the user's files is read or changed."""
    from iris_core.rig.level_checks import try_levels

    report = try_levels(command_line)
    findings = [Finding("harness", "ok" if report.version else "note", report.version or "Version unknown.")]
    for status, fault in report.results:
        if status.state == "works":
            findings.append(Finding(status.level, "ok", level_purpose(status.level)))
        else:
            findings.append(Finding(status.level, "problem", failure_text(status, fault)))
    return findings


def _home(home: Home) -> Result:
    nearest = next(folder for folder in (home.data, *home.data.parents) if folder.exists())
    if nearest.is_dir() and os.access(nearest, os.W_OK):
        return "ok", str(home.data)
    return "problem", f"{nearest} is not a folder that you can write to."


def _config(home: Home) -> Result:
    if problems := settings_problems(home):
        return "problem", " ".join(problems)
    if ignored := home.ignored_config:
        return "problem", f"{ignored} is ignored, with its denials, as {home.config} is in force. Keep one."
    return "ok", f"{home.config}{'' if home.config.exists() else ' (absent: defaults apply)'}"


def _projects(home: Home) -> Result:
    in_force = read_in_force(home, Path.cwd())
    if problems := project_problems(in_force):
        return "problem", " ".join(problems)
    if waiting := [str(state.file.path) for state in in_force.files.values() if state.is_waiting]:
        return "note", f"Parts of {waiting[0]} wait for your trust. `iris project` shows them."
    if gone := [root for root in in_force.config.projects if not real_folder(root).is_dir()]:
        return (
            "note",
            f"config.yaml has settings for {gone[0]}, which is gone. If it has moved, change that path.",
        )
    return "ok", f"This folder belongs to {in_force.root}."


def _journal(home: Home) -> Result:
    if is_missing(home.journal):
        return "ok", "No session is recorded yet."
    with JournalReader(home.journal) as journal:
        if damage := first_damage(journal):
            return "problem", f"{home.journal} is damaged: {damage}"
        sessions = plural("{count} session", "{count:,} sessions", len(journal.sessions()))
    return "ok", f"{home.journal} ({sessions})"


def _bundled(_: Home) -> Result:
    try:
        answer = subprocess.run(
            [bundled.executable(), "--version"], capture_output=True, text=True, timeout=60
        )
    except HarnessError as error:
        return "note", error.message
    except (OSError, subprocess.TimeoutExpired) as error:
        return "problem", f"It does not run: {error}"
    version = answer.stdout.strip()
    return ("problem", answer.stderr.strip()) if answer.returncode else ("ok", version)


def _plugin(home: Home) -> Result:
    rows = {folder: row for folder in harness_homes(home) if (row := install.installed_row(folder))}
    if not rows:
        return (
            "note",
            f"Not installed in {harness_home()}. `iris install` adds it; `iris dsh` needs no install.",
        )
    results = [_installed(home, folder, row) for folder, row in rows.items()]
    return next((result for result in results if result[0] != "ok"), results[0])


def _installed(home: Home, folder: Path, row: dict[str, Any]) -> Result:
    config, path = row.get("config") or {}, patch_file(folder)
    if row.get("disabled", False) not in (False, "false"):
        return "problem", f"Iris's row in {path} is disabled. Run `iris install` again."
    for needed in (row.get("name", ""), *config.get("command", ())[:1]):
        if not Path(needed).exists():
            return "problem", f"The row in {path} needs {needed}, which is gone. Run `iris install` again."
    if config.get("endpoint") != str(home.endpoint):
        state: State = "problem" if _denies_anything(home) else "note"
        return state, (
            f"The row in {path} uses another home of Iris, so the settings and denials in {home.config} "
            "do not reach that harness. `iris install` points it at this one."
        )
    if row != PluginCopy.of(home, folder).row["insert"][0]:
        return "note", f"The row in {path} uses another copy of Iris. `iris install` points it at this one."
    return "ok", str(path)


def _denies_anything(home: Home) -> bool:
    return any(limits for _, limits in read_in_force(home, Path.cwd()).limits)


def _bridge(home: Home) -> Result:
    if not (status := current_status(home)):
        return "ok", "Not running; it starts on demand."
    if problems := [unpack(p) for p in status.problems]:
        return "problem", " ".join(problems)
    harnesses = plural("{count} harness", "{count:,} harnesses", len(status.harnesses))
    return "ok", f"Process {status.pid} ({harnesses})"


def _levels(home: Home) -> Result:
    status = current_status(home)
    if not (harnesses := status.harnesses if status else ()):
        return "ok", "No harness is connected. `iris doctor --harness COMMAND` tries one."
    if problems := list(level_problems(harnesses)):
        return "problem", " ".join(problem.text for problem in problems)
    return "ok", " ".join(f"{level_summary(harness)}." for harness in harnesses)


def _denials(home: Home) -> Result:
    """What the running harnesses say that they hold, whatever the files say."""
    try:
        status = ask(home, CheckDenials())
    except client.NotRunningError:
        status = None
    if not status or not status.harnesses:
        if _denies_anything(home):
            return (
                "note",
                "Not confirmed, as no harness is connected. One that runs without Iris enforces none.",
            )
        return "ok", "Nothing is denied here."
    if faults := list(_enforcement_faults(home, status)):
        return "problem", " ".join(faults)
    if behind := [session.id for session in status.sessions if session.behind]:
        return "note", f"These sessions keep the denials that they started with: {', '.join(behind)}."
    sessions = plural("{count} session", "{count:,} sessions", len(status.sessions))
    return "ok", f"Confirmed by the running harness, for {sessions}."


def _enforcement_faults(home: Home, status: Status) -> Iterator[str]:
    yield from (problem.text for problem in level_problems(status.harnesses) if problem.level == "denials")
    names = {harness.id: f"{harness_name(harness)} (process {harness.pid})" for harness in status.harnesses}
    for lapse in status.lapses:
        name = names.get(lapse.harness, "A harness")
        if lapse.sessions:
            yield f"{name} DOES NOT ENFORCE every denial of {', '.join(lapse.sessions)}. Restart it."
        else:
            yield f"{name} does not answer, so its denials cannot be confirmed."
    if not status.problems and status.revision != WatchedConfig(home).revision:
        yield f"The bridge holds other settings than {home.config}. Run `iris stop`."


def _window(_: Home) -> Result:
    from iris_desktop.preflight import window_problem

    problem = window_problem()
    return ("note", problem) if problem else ("ok", "Qt can open a window.")
