"""Moving the keys that are written out in an entry into the system's keychain."""

import re
from collections.abc import Callable, Collection
from itertools import count
from pathlib import Path
from typing import Any

from iris_core.base import keychain
from iris_core.base.errors import KeychainError
from iris_core.base.text import tr
from iris_core.config.providers import Entry, McpServer, Provider
from iris_core.config.references import REFERENCE, Resolver
from iris_core.config.secrets import Place, places

_BLANK = keychain.reference("key")


def literal_keys(entry: Entry) -> list[Place]:
    """The values that hold a key which can be moved."""
    return [place for place in places(entry) if _pieces(place, entry)]


def keychain_names(entry: Entry) -> list[str]:
    """Of the keychain entries that it refers to."""
    names = (match[1] for place in places(entry) for match in REFERENCE.finditer(place.value))
    return list(dict.fromkeys(n.removeprefix("keychain:") for n in names if n.startswith("keychain:")))


def with_keys_stored[E: McpServer | Provider](name: str, entry: E, replaceable: Collection[str] = ()) -> E:
    """Stores each key, and gives the entry with references in their places.

    No keychain entry is overwritten, except those that `replaceable` names.
    """
    free = set(replaceable) - set(keychain_names(entry))

    def stored(place: Place) -> str:
        text = place.value
        for piece in _pieces(place, entry):
            # With no reference in it, expanding only turns `$${` back into `${`.
            kept = _store(f"{name}.{label(place)}", Resolver(Path()).expand(piece), free)
            text = text.replace(piece, keychain.reference(kept))
        return text

    return _with_values(entry, stored)


def without_keys[E: McpServer | Provider](entry: E) -> E:
    """With one and the same reference in the place of each key, literal or not. It is for comparing."""

    def blanked(place: Place) -> str:
        text = REFERENCE.sub(lambda match: _BLANK if "keychain:" in match[1] else match[0], place.value)
        for piece in _pieces(place, entry):
            text = text.replace(piece, _BLANK)
        return text

    return _with_values(entry, blanked)


def _with_values[E: McpServer | Provider](entry: E, change: Callable[[Place], str]) -> E:
    values: dict[str, Any] = entry.model_dump(mode="json", by_alias=False)
    for place in places(entry):
        *above, last = place.path
        holder: Any = values[str(above[0])] if above else values
        holder[last] = change(place)
    return type(entry).model_validate(values)  # type: ignore[return-value]


def label(place: Place) -> str:
    """What to call a value without showing it."""
    flag = re.match(r"-+([\w.-]+)=", place.value)
    is_named = place.path[0] != "args" or place.name.startswith("--")
    return (flag[1] if flag else is_named and place.name.lstrip("-")) or str(place.path[0])


def _pieces(place: Place, entry: Entry) -> list[str]:
    """The texts to replace: the keys themselves, or the whole value where they cannot be cut out of it."""
    if place.name in entry.fields:
        return []  # A Profile's field is shown, so it is no secret.
    keys, value = place.keys, place.value
    outside = REFERENCE.sub("\0", value)
    clear = [
        k for k in keys if k in outside and value.count(k) == 1 and f"${k}" not in value and "$" not in k
    ]
    return clear if clear == keys or outside != value else [value]


def _store(wanted: str, value: str, free: set[str]) -> str:
    plain = re.sub(r"[^A-Za-z0-9_.-]+", "-", wanted).strip("-")
    names = (f"{plain}-{number}" if number > 1 else plain for number in count(1))
    name = next(name for name in names if name in free or keychain.read(name) in (None, value))
    free.discard(name)
    keychain.store(name, value)
    # The literal is about to be deleted, and may be the only copy.
    if keychain.read(name) != value:
        raise KeychainError(tr("The keychain did not keep {name}.").format(name=name))
    return name
