"""The `iris` command."""

import atexit
import gc
import io
import os
import sys

import click

from iris_core import __version__
from iris_core.base.errors import IrisError
from iris_desktop.cli.parsing import LazyGroup

COMMANDS = {
    "bench": ("bench.bench", "measure Iris against the native harness"),
    "completion": ("completion.completion", "print the script that completes commands in your shell"),
    "config": ("config.config", "restore or reset config.yaml"),
    "demo": ("demo.demo", "watch the bundled harness run with a scripted model"),
    "disable": ("switch.disable", "turn Iris off: the harness behaves natively"),
    "doctor": ("doctor.doctor", "check the installation"),
    "dsh": ("harness.dsh", "run the bundled harness with Iris attached"),
    "enable": ("switch.enable", "turn Iris on"),
    "export": ("sessions.export", "write a session or one of its tables to a file"),
    "install": ("harness.install", "add the Iris plugin to the harness home"),
    "policy": ("switch.policy", "choose the disclosure policy"),
    "profile": ("profile.profile", "plan and apply what each mode may use"),
    "project": ("project.project", "show what applies in this folder, or trust its .iris.yaml"),
    "providers": ("providers.providers", "manage providers and MCP servers"),
    "search": ("search.search", "rank capabilities as the model's search does"),
    "secrets": ("secrets.secrets", "keep keys in the system's keychain"),
    "semantic": ("semantic.semantic", "turn the embedding model on or off"),
    "serve": ("bridge.serve", "run the bridge in the foreground"),
    "sessions": ("sessions.sessions", "list, inspect, import and delete sessions"),
    "spend": ("spend.spend", "show what sessions cost, by day, project, model or tool"),
    "status": ("bridge.status", "show the bridge and its live sessions"),
    "stop": ("bridge.stop", "stop the bridge"),
    "uninstall": ("harness.uninstall", "remove the Iris plugin from the harness home"),
    "why": ("session_reports.explain", "explain why a capability was in or out of reach"),
    "window": ("window.window", "open the window, as `iris` alone does"),
}
COMPLETION_VARIABLE = "_IRIS_COMPLETE"
_CHANGE_NO_FILE = ("bench", "completion", "demo")
_SETTINGS = {"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 110}


@click.group(cls=LazyGroup, table=COMMANDS, invoke_without_command=True, context_settings=_SETTINGS)
@click.version_option(__version__, message="iris %(version)s")
@click.pass_context
def iris(context: click.Context) -> int:
    """With no command, opens the Iris window."""
    if context.invoked_subcommand not in _CHANGE_NO_FILE:
        _catch_up()
    if context.invoked_subcommand:
        return 0
    from iris_desktop import app

    return app.run()


def _catch_up() -> None:
    """Any use of Iris brings the plugin that a harness loads, and what is stored, in step with it."""
    from iris_core.base.home import Home
    from iris_core.dsh.refresh import refresh_installed

    home = Home.locate()
    refresh_installed(home)
    if home.journal.exists() and not home.scrubbed.exists():
        from iris_core.operations.secrets import scrub_home

        scrub_home(home)
    if ignored := home.ignored_config:
        print(f"iris: {ignored} is ignored, as {home.config} is in force. Keep one.", file=sys.stderr)


def main(argv: list[str] | None = None) -> int:
    # Python's last search for garbage would be a tenth of a short command.
    atexit.register(gc.freeze)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            return _run(sys.argv[1:] if argv is None else argv)
        finally:
            _flush()
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 0  # The reader left, as `head` does.
    except (IrisError, OSError) as error:
        reason = error.strerror if isinstance(error, OSError) and not error.filename else None
        print(_scrubbed(f"iris: {reason or error}"), file=sys.stderr)
        return 1


def _scrubbed(message: str) -> str:
    from iris_core.base.home import Home
    from iris_core.operations.secrets import home_scrubber

    return home_scrubber(Home.locate()).text(message)


def _run(arguments: list[str]) -> int:
    """Click's own `main` would expand wildcards on Windows, and exit with 1 on Ctrl+C or a closed pipe."""
    if instruction := os.environ.get(COMPLETION_VARIABLE):
        from click.shell_completion import shell_complete

        return shell_complete(iris, {}, "iris", COMPLETION_VARIABLE, instruction)
    try:
        with iris.make_context("iris", arguments) as context:
            return int(iris.invoke(context) or 0)
    except click.exceptions.Exit as done:
        return done.exit_code


def _flush() -> None:
    try:
        print(end="", flush=True)
    except OSError:
        # Python flushes again as it exits, and would report the failure a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
