"""Reading files within a limit, and writing them so that no reader, and no crash, finds half of one."""

import io
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from iris_core.base.errors import InputError, IrisError
from iris_core.base.text import tr


def read_file(path: Path, limit: int, kind: type[IrisError] = InputError) -> bytes:
    with reading(path, kind), path.open("rb") as file:
        content = file.read(limit + 1)
    if len(content) > limit:
        raise kind(tr("{path} is larger than {limit} MB.").format(path=path, limit=limit >> 20))
    return content


def read_text(path: Path, limit: int) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(read_file(path, limit)), "utf-8-sig").read()
    except UnicodeDecodeError:
        raise InputError(tr("{path} is not UTF-8 text. Save it as UTF-8.").format(path=path)) from None


def is_missing(path: Path) -> bool:
    """`Path.exists` would also deny a file in a folder that cannot be entered, and so hide the cause."""
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def stored[T](path: Path, parse: Callable[[bytes], T]) -> T | None:
    """What Iris has stored there, unless the file is missing or damaged."""
    with suppress(OSError, ValueError, TypeError, LookupError):
        return parse(path.read_bytes())
    return None


@contextmanager
def reading(path: Path, kind: type[IrisError] = InputError) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise kind(tr("Cannot read {path}: {reason}").format(path=path, reason=error.strerror)) from error


@contextmanager
def writing(path: Path, kind: type[IrisError] = InputError) -> Iterator[None]:
    """A failure becomes an error that names the cause."""
    try:
        yield
    except OSError as error:
        raise kind(tr("Cannot write {path}: {reason}").format(path=path, reason=error.strerror)) from error


def private_folder(path: Path) -> Path:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def write_atomically(path: Path, content: str | bytes, *, keep_mode: bool = False) -> None:
    """Replaces `path`, or the file that it links to. Only the user can read it, unless `keep_mode`."""
    path = path.resolve()
    descriptor, name = tempfile.mkstemp(dir=private_folder(path.parent), prefix=f".{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(descriptor)
        if keep_mode and path.exists():
            shutil.copymode(path, draft)
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _replace(draft: Path, path: Path) -> None:
    # Windows refuses while another process has the file open, which a reader does for a moment.
    for _ in range(10 if os.name == "nt" else 0):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.05)
    draft.replace(path)


def file_stamp(path: Path) -> tuple[int, ...]:
    """Changes with the file, also for a program that sets its time back. Empty if there is none."""
    try:
        status = path.stat()
    except OSError, ValueError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino, status.st_ctime_ns
