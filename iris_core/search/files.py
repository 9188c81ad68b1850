"""Reads catalog and query files: JSON Lines, or one JSON array."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from iris_core.base.errors import InputError
from iris_core.base.files import read_text
from iris_core.base.text import tr
from iris_core.protocol.capability import Capability, Kind
from iris_core.search.query import MAX_QUERY_CHARS

MAX_FILE_MB = 128
MAX_ENTRIES = 100_000

_Strings = Annotated[
    tuple[str, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
]


class _Entry(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, frozen=True)


class _CatalogEntry(_Entry):
    id: str = Field(min_length=1)
    name: str | None = None
    server: str | None = None
    description: str | None = None
    kind: Kind | None = None
    keywords: _Strings | None = None
    input_schema: Any = Field(None, validation_alias=AliasChoices("input_schema", "inputSchema"))


class _Query(_Entry):
    query: str = Field(min_length=1, max_length=MAX_QUERY_CHARS)


class LabelledQuery(_Query):
    relevant: _Strings = Field(min_length=1)


def read_catalog(path: Path) -> list[Capability]:
    catalog: dict[str, Capability] = {}
    for place, entry in _entries(path, _CatalogEntry):
        if entry.id in catalog:
            raise InputError(tr("{place}: the id {id} is used twice.").format(place=place, id=entry.id))
        catalog[entry.id] = Capability(
            id=entry.id,
            kind=entry.kind or ("mcp" if entry.server else "tool"),
            name=entry.name or entry.id,
            description=entry.description or "",
            server=entry.server or "",
            keywords=entry.keywords or (),
            parameters=entry.input_schema if isinstance(entry.input_schema, dict) else {},
        )
    return list(catalog.values())


def read_queries(path: Path) -> list[LabelledQuery]:
    return [entry for _, entry in _entries(path, LabelledQuery)]


def read_messages(path: Path) -> list[str]:
    return [entry.query for _, entry in _entries(path, _Query)]


def _entries[E: _Entry](path: Path, shape: type[E]) -> Iterator[tuple[str, E]]:
    count = 0
    for count, (place, value) in enumerate(_values(path), 1):
        if count > MAX_ENTRIES:
            raise InputError(tr("{path} has more than {limit} entries.").format(path=path, limit=MAX_ENTRIES))
        if not isinstance(value, dict):
            raise InputError(tr("{place}: expected a JSON object.").format(place=place))
        try:
            yield place, shape.model_validate(value)
        except ValidationError as error:
            problem = error.errors()[0]
            message = tr("{place}: the field {field} cannot be used: {reason}.")
            raise InputError(
                message.format(place=place, field=problem["loc"][0], reason=problem["msg"])
            ) from None
    if not count:
        raise InputError(tr("{path} has no entries.").format(path=path))


def _values(path: Path) -> Iterator[tuple[str, object]]:
    text = read_text(path, MAX_FILE_MB << 20)
    if text.lstrip().startswith("["):
        for number, value in enumerate(_parse(text, path, 1), 1):
            yield tr("{path}, entry {number}").format(path=path, number=number), value
        return
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield _line(path, number), _parse(line, path, number)


def _parse(text: str, path: Path, first_line: int) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        place = _line(path, first_line + getattr(error, "lineno", 1) - 1)
        message = tr("{place}: not valid JSON ({reason}). Write one object a line.")
        raise InputError(message.format(place=place, reason=getattr(error, "msg", error))) from None


def _line(path: Path, number: int) -> str:
    return tr("{path}, line {number}").format(path=path, number=number)
