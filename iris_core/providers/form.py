"""The fields of a tool's schema, and from what is typed into them to its arguments."""

import json
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from iris_core.base.errors import InputError
from iris_core.base.model import mapping, referred, sequence
from iris_core.base.text import tr

Kind = Literal["string", "integer", "number", "boolean", "array", "object", "any"]
_KINDS: tuple[Kind, ...] = ("string", "integer", "number", "boolean", "array", "object")
_DEPTH = 8


class Field(NamedTuple):
    name: str
    kind: Kind
    required: bool
    description: str
    choices: tuple[Any, ...]
    default: str
    """As it would be typed."""
    of_text: bool
    """A list of texts, which may be typed one a line."""
    example: str
    """The outline of its JSON."""


def fields(schema: dict[str, Any]) -> list[Field]:
    """The required ones first."""
    found = []
    for name, given in mapping(schema.get("properties")).items():
        part = _plain(given, schema)
        kind: Kind = next((kind for kind in _KINDS if part.get("type") == kind), "any")
        found.append(
            Field(
                name,
                kind,
                name in sequence(schema.get("required")),
                str(part.get("description", "")),
                (True, False) if kind == "boolean" else tuple(sequence(part.get("enum"))),
                "" if part.get("default") is None else as_typed(part["default"]),
                kind == "array" and _plain(part.get("items"), schema).get("type") == "string",
                as_typed(_outline(part, schema)),
            )
        )
    return sorted(found, key=lambda field: not field.required)


def as_typed(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def arguments(schema: dict[str, Any], typed: Mapping[str, str]) -> dict[str, Any]:
    """Text stays text where the schema wants it, and is JSON elsewhere. The server checks the rest."""
    known = {field.name: field for field in fields(schema)}
    if known and (unknown := typed.keys() - known.keys()):
        message = tr("The tool has no argument {name}. It has: {names}.")
        raise InputError(message.format(name=min(unknown), names=", ".join(known)))
    return {name: _value(known.get(name), text) for name, text in typed.items()}


def _value(field: Field | None, text: str) -> Any:
    if field and (field.kind == "string" or text in field.choices):
        return text
    try:
        value = json.loads(text, parse_constant=int)
    except ValueError, RecursionError:
        if not field or field.kind == "any":
            return text
        if not field.of_text or text.lstrip().startswith('["'):
            wanted = tr("a number") if field.kind in ("integer", "number") else "JSON"
            raise InputError(tr("{name} must be {wanted}.").format(name=field.name, wanted=wanted)) from None
        value = None
    return text.splitlines() if field and field.of_text and not isinstance(value, list) else value


def _outline(part: object, root: dict[str, Any], depth: int = 3) -> object:
    plain = _plain(part, root)
    if depth and plain.get("type") == "array":
        return [_outline(plain.get("items"), root, depth - 1)]
    if depth and plain.get("type") == "object":
        inner = mapping(plain.get("properties"))
        return {name: _outline(each, root, depth - 1) for name, each in list(inner.items())[:8]}
    return {"integer": 0, "number": 0, "boolean": False}.get(str(plain.get("type")), "…")


def _plain(part: object, root: dict[str, Any], depth: int = _DEPTH) -> dict[str, Any]:
    """With a reference followed, and without the choice of null."""
    if not isinstance(part, dict) or not depth:
        return {}
    if isinstance(reference := part.get("$ref"), str):
        return _plain(referred(root, reference), root, depth - 1) | part
    if isinstance(kinds := part.get("type"), list) and len(rest := [k for k in kinds if k != "null"]) == 1:
        return part | {"type": rest[0]}
    for word in ("anyOf", "oneOf", "allOf"):
        if len(rest := [option for option in sequence(part.get(word)) if option != {"type": "null"}]) == 1:
            return _plain(rest[0], root, depth - 1) | part
    return part
