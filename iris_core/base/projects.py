"""Which project a folder belongs to. A project is its root folder."""

import os
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path, PureWindowsPath

PROJECT_FILE = ".iris.yaml"
_MAX_POINTER_BYTES = 8192


def project_root(folder: Path) -> Path:
    """The repository around the folder; outside one, the nearest folder with a project file, or itself."""
    return _repository_of(_checkout(folder))


def settings_folder(folder: Path) -> Path:
    """Where the project's file is, or would be. A worktree that has its own goes by that."""
    checkout = _checkout(folder)
    return checkout if os.path.lexists(checkout / PROJECT_FILE) else _repository_of(checkout)


def enclosing_folders(folder: Path) -> list[Path]:
    """All whose denials hold in the folder, so that a new repository inside a project escapes none."""
    return list(dict.fromkeys((*_candidates(real_folder(folder)), *_candidates(project_root(folder)))))


def worktrees_of(root: Path) -> list[Path]:
    found: list[Path] = []
    for pattern in (".git/worktrees/*/gitdir", ".bare/worktrees/*/gitdir", "worktrees/*/gitdir"):
        with suppress(OSError):
            found.extend(_pointed_at(pointer).parent for pointer in root.glob(pattern))
    return found


def folder_key(folder: Path | str) -> str:
    """Fit for a file's name."""
    import hashlib

    return hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]


def project_name(project: str | Path) -> str:
    # This path type takes both kinds of separator.
    return PureWindowsPath(project).name or str(project)


def project_labels(projects: Collection[str]) -> dict[str, str]:
    """A project goes by its folder's name, unless another has the same. Old records hold only that name."""
    roots = Counter(project_name(project) for project in projects if project_name(project) != project)
    return {each: each if roots[project_name(each)] > 1 else project_name(each) for each in projects}


def real_folder(folder: str | Path) -> Path:
    """One spelling for all the ways to name a folder."""
    # Unlike these, the methods of Path raise for an unknown user and for a loop of links.
    return Path(os.path.realpath(os.path.expanduser(str(folder).replace("\0", ""))))  # noqa: PTH111


def _checkout(folder: Path) -> Path:
    candidates = _candidates(real_folder(folder))
    marked = (path for mark in (".git", PROJECT_FILE) for path in candidates if os.path.lexists(path / mark))
    return next(marked, candidates[0])


def _candidates(folder: Path) -> list[Path]:
    """A home folder that is kept in git does not make one project of everything in it."""
    home = real_folder("~")
    return [folder, *(path for path in folder.parents if path != home)]


def _repository_of(checkout: Path) -> Path:
    """A worktree counts only if its repository points back at it: any folder can claim to be one."""
    with suppress(OSError, ValueError):
        own = _pointed_at(checkout / ".git", "gitdir:")
        common = _pointed_at(own / "commondir")
        if own.parent == common / "worktrees" and _pointed_at(own / "gitdir") == checkout / ".git":
            return common.parent if common.name in (".git", ".bare") else common
    return checkout


def _pointed_at(file: Path, prefix: str = "") -> Path:
    if not file.is_file():
        raise FileNotFoundError(file)
    with file.open("rb") as opened:
        text = os.fsdecode(opened.read(_MAX_POINTER_BYTES))
    return real_folder(file.parent / text.removeprefix(prefix).strip())
