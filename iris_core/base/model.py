"""The base of Iris's typed data: frozen, snake_case in Python and camelCase in JSON and YAML."""

import json
from functools import reduce
from typing import Any

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel
from pydantic_core import from_json


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        # Validators are built on first use, which keeps short commands quick.
        defer_build=True,
        hide_input_in_errors=True,
    )


def json_object(text: str | bytes) -> dict[str, Any]:
    """An empty one if the text is not an object, or nests beyond the parser's 200 levels."""
    try:
        value = from_json(text, allow_inf_nan=False)
    except ValueError:
        return {}
    return mapping(value)


def mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def sequence(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def referred(schema: dict[str, Any], reference: str) -> dict[str, Any]:
    """The part of a JSON Schema that a `$ref` points at; empty if there is none."""
    return reduce(lambda part, key: mapping(part.get(key)), reference.split("/")[1:], schema)


def indented(value: object) -> str:
    """JSON for people to read."""
    return json.dumps(value, ensure_ascii=False, indent=2)


def compact(value: object) -> str:
    """JSON as a request holds it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
