"""A tool's signature: enough of its schema, on one line, to call it.

    create_issue(repo, title, labels?: string[])

A parameter with no type is a string. Servers send broken schemas, so nothing is assumed of one.
"""

import re
from typing import Any

from iris_core.base.model import compact, mapping, referred, sequence
from iris_core.protocol.capability import Capability

_OPTIONAL_CHARS = 110
"""Past this length an object's optional fields are left out, and `…` says so. Required ones never are."""
_DEPTH, _MOST_NODES = 3, 120
_CHOICES, _CHOICE_CHARS = 8, 40
_PLAIN_NAME = re.compile(r"[\w$.-]+")
_SIMPLE_TYPES = ("string", "number", "integer", "boolean")


def signature(tool: Capability, *, optional_chars: int = _OPTIONAL_CHARS) -> str:
    if not tool.parameters:  # A provider's are unknown until it is scanned or mounted.
        return f"{tool.name}(…)"
    return f"{tool.name}({_Writer(tool.parameters, optional_chars).fields(tool.parameters, 0)})"


class _Writer:
    def __init__(self, root: dict[str, Any], optional_chars: int) -> None:
        self._root, self._optional_chars = root, optional_chars
        self._nodes_left = _MOST_NODES

    def fields(self, schema: dict[str, Any], depth: int) -> str:
        properties = mapping(schema.get("properties"))
        required = dict.fromkeys(name for name in sequence(schema.get("required")) if isinstance(name, str))
        parts = [self._field(name, "", properties.get(name), depth) for name in required]
        for name in (name for name in properties if name not in required):
            parts.append(self._field(name, "?", properties[name], depth))
            if len(", ".join(parts[len(required) :])) > self._optional_chars:
                parts[-1] = "…"
                break
        return ", ".join(parts)

    def _field(self, name: str, mark: str, schema: object, depth: int) -> str:
        label = name if _PLAIN_NAME.fullmatch(name) else compact(name)
        kind = self._type(schema, depth + 1)
        return f"{label}{mark}" if kind == "string" else f"{label}{mark}: {kind}"

    def _type(self, node: object, depth: int) -> str:
        # References can form a loop, or make a small schema stand for a huge one.
        self._nodes_left -= 1
        if self._nodes_left < 0:
            return "any"
        schema = mapping(node)
        if isinstance(reference := schema.get("$ref"), str):
            schema = referred(self._root, reference)
        if choices := [schema["const"]] if "const" in schema else sequence(schema.get("enum")):
            shown = [text for text in map(compact, choices[:_CHOICES]) if len(text) <= _CHOICE_CHARS]
            return "|".join([*shown, *["…"] * (len(shown) < len(choices))])
        variants = sequence(schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"))
        if variants := variants or [{**schema, "type": kind} for kind in sequence(schema.get("type"))]:
            # Leaving a parameter out does what null does.
            real = [variant for variant in variants[:_CHOICES] if mapping(variant).get("type") != "null"]
            return "|".join(dict.fromkeys([self._type(variant, depth) for variant in real])) or "null"
        kind = schema.get("type")
        if kind == "array":
            item = self._type(schema.get("items"), depth)
            return f"({item})[]" if "|" in item and not item.startswith("{") else f"{item}[]"
        if kind == "object" or "properties" in schema:
            fields = self.fields(schema, depth) if depth < _DEPTH else ""
            return f"{{{fields}}}" if fields else "object"
        return str(kind) if kind in _SIMPLE_TYPES else "any"
