"""`iris serve`, `iris stop` and `iris status`."""

import click

from iris_core.base.files import is_missing
from iris_core.base.home import Home
from iris_core.base.text import plural, unpack
from iris_core.operations.bridge import current_status
from iris_desktop.cli.output import answer, json_option, print_json, print_table, printable, wants_json

_NOT_RUNNING = "The bridge is not running."


@click.command()
def serve() -> None:
    from iris_core.bridge import server

    server.serve(Home.locate(), idle_seconds=None, echo=True)


@click.command()
def stop() -> None:
    from iris_core.control.launch import stop_bridge

    stopped = stop_bridge(Home.locate())
    print("Stopped. A harness starts it again when it needs it." if stopped else _NOT_RUNNING)


@click.command()
@json_option
def status() -> None:
    if not (found := current_status(Home.locate())):
        _status_without_bridge(Home.locate())
        return
    from iris_core.insight.levels import level_problems, level_summary

    problems = [problem.text for problem in level_problems(found.harnesses)]
    problems += [unpack(p) for p in found.problems]
    if wants_json():
        report = found.model_dump(mode="json", include={"enabled", "policy", "harnesses", "sessions"})
        print_json({"bridge": {"pid": found.pid, "url": found.url}, **report, "problems": problems})
        return
    print(f"Bridge {found.version}, process {found.pid}, at {found.url}")
    switch = "on" if found.enabled else "off"
    harnesses = plural("{count} harness", "{count:,} harnesses", len(found.harnesses))
    print(f"Iris is {switch}; policy {found.policy}; {harnesses}")
    for harness in found.harnesses:
        print(printable(level_summary(harness)))
    for problem in problems:
        print(f"Problem: {printable(problem)}")
    for folder in sorted({session.untrusted for session in found.sessions} - {""}):
        print(f"Note: run `iris project` in {printable(folder)} to see what waits for your trust.")
    if found.sessions:
        print()
        print_table(
            ("Session", "Mode", "Iris", "Steps", "Visible", "Title"),
            (
                (s.id, s.mode or "-", s.reason, s.steps, f"{s.visible}/{s.available}", s.title)
                for s in found.sessions
            ),
        )


def _status_without_bridge(home: Home) -> None:
    problems = []
    if home.config.is_symlink() or not all(map(is_missing, (home.config, home.last_good_config))):
        from iris_core.operations.settings import settings_problems

        problems = settings_problems(home)
    report = {"bridge": None, "sessions": [], **({"problems": problems} if problems else {})}
    answer(report, _NOT_RUNNING, *(f"Problem: {printable(problem)}" for problem in problems))
