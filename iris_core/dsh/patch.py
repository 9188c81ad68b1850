"""Adding and removing Iris's row in a patch file. Every other byte stays."""

from typing import Any

from iris_core.base.model import mapping, sequence
from iris_core.config.yaml_editor import rewritten
from iris_core.config.yaml_reader import YamlText
from iris_core.dsh.locations import INSTALLED_ID


class NotAListError(ValueError):
    pass


def installed_row(text: str) -> dict[str, Any] | None:
    """Iris's entry, with `id`, `name` and `config`."""
    return next((entry for row in _rows(YamlText(text)) for entry in _own_entries(row)), None)


def with_row(text: str, row: dict[str, Any]) -> str:
    source = YamlText(without_row(text))
    return rewritten(source, [*_rows(source), row]).text


def without_row(text: str) -> str:
    source, rows = YamlText(text), []
    for row in _rows(source):
        if own := _own_entries(row):
            # Someone may have put entries of their own beside Iris's.
            row["insert"] = [entry for entry in row["insert"] if entry not in own]
        if not own or row != {"insert": []}:
            rows.append(row)
    return rewritten(source, rows).text if source.value else text


def _rows(source: YamlText) -> list[Any]:
    if not isinstance(source.value, list | None):
        raise NotAListError
    return source.value or []


def _own_entries(row: object) -> list[dict[str, Any]]:
    return [each for each in sequence(mapping(row).get("insert")) if mapping(each).get("id") == INSTALLED_ID]
