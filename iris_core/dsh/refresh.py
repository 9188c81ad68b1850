"""Keeping an installed plugin in step with the Iris that runs, after an upgrade or a move."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from iris_core import __version__
from iris_core.base.errors import IrisError
from iris_core.base.home import Home
from iris_core.dsh.locations import INSTALLED_ID, patch_file
from iris_core.dsh.records import harness_homes, settle_folders


def refresh_installed(home: Home) -> None:
    """Quick when all is current. What it cannot put right, `iris doctor` reports."""
    with suppress(OSError, IrisError):
        if home.data.is_dir():
            settle_folders(home)
    for folder in harness_homes(home):
        with suppress(OSError, IrisError):
            _refresh(home, folder)


def _refresh(home: Home, folder: Path) -> None:
    patch = patch_file(folder).read_bytes()
    if INSTALLED_ID.encode() not in patch:
        return
    from iris_core.dsh.plugin_copy import PluginCopy

    copy = PluginCopy.of(home, folder)
    if copy.folder.name.encode() in patch:
        copy.write()
        return
    from iris_core.dsh import install

    row = install.installed_row(folder) or {}
    if row.get("disabled"):
        return  # Someone switched it off by hand, and a new row would undo that.
    config = row.get("config")
    is_ours = isinstance(config, dict) and config.get("endpoint") == copy.config["endpoint"]
    if is_ours and _supersedes(copy.config["installedBy"]["path"], config):
        install.install(home, folder)


def _supersedes(path: str, config: Any) -> bool:
    """Another Iris keeps its row for as long as it exists and is no older than this one."""
    from packaging.version import Version

    try:
        other = config["installedBy"]
        exists = Path(other["path"]).exists() and Path(config["command"][0]).exists()
        return other["path"] == path or not exists or Version(other["version"]) < Version(__version__)
    except LookupError, TypeError, ValueError:
        return True  # The row of Iris 0.1.0 does not say who wrote it.
