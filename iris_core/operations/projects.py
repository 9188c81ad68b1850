"""What holds in a project, what is wrong with it, and trusting its file."""

import threading
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from iris_core.base.errors import JournalError
from iris_core.base.home import Home
from iris_core.config import trust
from iris_core.config.entries import entries
from iris_core.config.scopes import load_scope, project_home
from iris_core.config.watch import WatchedConfig
from iris_core.journal.reader import JournalReader
from iris_core.operations.bridge import current_status
from iris_core.protocol.ids import Id
from iris_core.sources.in_force import InForce
from iris_core.sources.near_misses import SeenNames, near_misses
from iris_core.sources.records import read_scan
from iris_core.sources.stored_rules import publish


def read_in_force(home: Home, folder: Path | None) -> InForce:
    return InForce.read(home, WatchedConfig(home).config, folder)


def project_problems(in_force: InForce) -> list[str]:
    return [*in_force.problems, *misspelt_denials(in_force)]


def trust_project(home: Home, revisions: Mapping[Path, str]) -> None:
    """`revisions` are those of the files as the operator was shown them, by folder."""
    for folder, revision in revisions.items():
        trust.trust(home, folder, revision)
    publish(home)
    current_status(home, reload=True)


def scan_shared(home: Home, folder: Path, cancelled: threading.Event | None = None) -> dict[str, str]:
    """Lists the tools of the trusted servers that were never seen, and gives the errors by key.

    A scan is not in the repository. Without one, each clone would tell the model something else.
    """
    from iris_core.operations.providers import scan

    shared = project_home(home, folder, shared=True)
    declared = entries(load_scope(shared).iris).items()
    new = {k: e for k, e in declared if e.enabled and Id(k).is_server and not read_scan(k, e, shared)}
    found = scan(shared, new, cancelled, shared.base) if new else ()
    return {key: result.error for key, result in found if result.error}


def misspelt_denials(in_force: InForce) -> list[str]:
    with ExitStack() as stack:
        journal = None
        with suppress(JournalError):
            if in_force.home.journal.exists():
                journal = stack.enter_context(JournalReader(in_force.home.journal))
        return near_misses(in_force, SeenNames(journal))
