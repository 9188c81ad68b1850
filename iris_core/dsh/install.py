"""Installing the plugin in a harness home. A running harness notices by itself."""

import json
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from iris_core.base.errors import HarnessError
from iris_core.base.files import is_missing, read_file, write_atomically, writing
from iris_core.base.home import Home
from iris_core.base.text import tr
from iris_core.config.parse import yaml_errors
from iris_core.dsh import patch
from iris_core.dsh.locations import patch_file
from iris_core.dsh.plugin_copy import PluginCopy, remove_copies
from iris_core.dsh.records import remember_harness_home, settle_folders
from iris_core.sources.stored_rules import mode_rules, publish

_MAX_BYTES = 4 << 20


def install(home: Home, folder: Path) -> bool:
    """Whether anything changed. The row is written last, once all that it needs is in place."""
    copy, before = PluginCopy.of(home, folder), installed_row(folder) or {}
    with writing(home.data, HarnessError):
        settle_folders(home)
        remember_harness_home(home, folder)
        # The plugin enforces these by itself, even if no bridge ever runs.
        publish(home)
    _refuse_to_lift(before, home)
    with writing(copy.folder, HarnessError):
        changed = copy.write()
    if before != copy.row["insert"][0]:
        changed |= _rewrite(folder, lambda text: patch.with_row(text, copy.row))
        # A harness that is starting may have read the row before.
        remove_copies(folder, keep=(copy.folder, Path(str(before.get("name"))).parent))
    return changed


def uninstall(folder: Path) -> bool:
    changed = _rewrite(folder, patch.without_row)
    remove_copies(folder)
    return changed


def installed_row(folder: Path) -> dict[str, Any] | None:
    with _opened(patch_file(folder)) as (_, text):
        return patch.installed_row(text)


def home_with_other_denials(row: dict[str, Any], home: Home) -> Path | None:
    """The installed home, if it has denials that this one lacks."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        folder = Path(row["config"]["ceilings"])
        theirs = set() if folder == home.ceilings else _denied((folder / "modes.json").read_bytes())
        if theirs and theirs - _denied(mode_rules(home)):
            return folder.parent
    return None


def _refuse_to_lift(row: dict[str, Any], home: Home) -> None:
    """A shell with another `IRIS_HOME` or `XDG_DATA_HOME` must not end the installed home's denials."""
    if other := home_with_other_denials(row, home):
        message = tr(
            "Another home of Iris, {folder}, is installed, and has denials that this one lacks."
            " To end them, run `iris uninstall` first."
        )
        raise HarnessError(message.format(folder=other))


def _denied(content: str | bytes) -> set[str]:
    """Each stored rule, whichever mode or project has it."""
    modes = json.loads(content)
    tables = [modes, *(table for key, table in modes.items() if key.startswith("folder:"))]
    stored = (rules for table in tables for rules in table.values())
    return {
        json.dumps(rule) for rules in stored for kind in ("exact", "patterns") for rule in rules.get(kind, ())
    }


def _rewrite(folder: Path, change: Callable[[str], str]) -> bool:
    path = patch_file(folder)
    with _opened(path) as (mark, before):
        after = change(before)
    if after != before:
        with writing(path, HarnessError):
            write_atomically(path, mark + after, keep_mode=True)
    return after != before


@contextmanager
def _opened(path: Path) -> Iterator[tuple[str, str]]:
    """The byte order mark, if there is one, and the text. Errors in parsing that are worded too."""
    content = b"" if is_missing(path) else read_file(path, _MAX_BYTES, HarnessError)
    with yaml_errors(path, content, HarnessError):
        try:
            yield "\ufeff" * content.startswith(BOM_UTF8), content.decode("utf-8-sig")
        except patch.NotAListError:
            raise HarnessError(tr("{path} must hold a list of patch rows.").format(path=path)) from None
