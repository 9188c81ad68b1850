"""The system's keychain. The config refers to an entry as `${keychain:NAME}`.

Any call may wait while the system asks the user to unlock it, so keep them off an event loop.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING

from iris_core.base.errors import KeychainError
from iris_core.base.text import tr

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

SERVICE = "iris-desktop"
NAME = r"[A-Za-z0-9_.-]+"
_PART = 1000
"""Windows holds 1,280 characters in an entry, so a longer value takes several."""


def reference(name: str) -> str:
    return f"${{keychain:{name}}}"


def available() -> bool:
    try:
        with _opened():
            return True
    except KeychainError:
        return False


def read(name: str) -> str | None:
    with _opened() as keychain:
        parts = list(_parts(keychain, name))
    return "".join(parts) if parts else None


def require(name: str) -> str:
    if (value := read(name)) is None:
        message = tr("The keychain has no entry {name}. Store it with: iris secrets set {name}")
        raise KeychainError(message.format(name=name))
    return value


def store(name: str, value: str) -> None:
    parts = [value[start : start + _PART] for start in range(0, len(value) or 1, _PART)]
    with _opened() as keychain:
        before = len(list(_parts(keychain, name)))
        for number, part in enumerate(parts):
            keychain.set_password(SERVICE, _part_name(name, number), part)
        for number in range(len(parts), before):
            keychain.delete_password(SERVICE, _part_name(name, number))


def delete(name: str) -> None:
    with _opened() as keychain:
        for number, _ in enumerate(list(_parts(keychain, name))):
            keychain.delete_password(SERVICE, _part_name(name, number))


def _part_name(name: str, number: int) -> str:
    return f"{name}#{number + 1}" if number else name


def _parts(keychain: KeyringBackend, name: str) -> Iterator[str]:
    for number in count():
        if (part := keychain.get_password(SERVICE, _part_name(name, number))) is not None:
            yield part
        if part is None or len(part) != _PART:
            return


@contextmanager
def _opened() -> Iterator[KeyringBackend]:
    import keyring

    try:
        keychain = keyring.get_keyring()
        # Below 1 are the stand-ins that fail, forget or write plain text.
        if keychain.priority < 1:
            raise KeychainError(tr("This computer has no keychain that Iris can use."))
        yield keychain
    except KeychainError:
        raise
    except Exception as error:  # Each system's backend has errors of its own.
        message = tr("The keychain cannot be used: {reason}")
        raise KeychainError(message.format(reason=str(error) or type(error).__name__)) from error
