"""What search reads of one capability."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from iris_core.protocol.capability import Capability
from iris_core.protocol.ids import Id
from iris_core.protocol.names import mcp_prefix
from iris_core.search.terms import chinese_words, is_action, normalize, spell_out, terms, translations

FIELDS = ("name", "keywords", "server", "summary", "description", "parameters", "translation")
MAX_FIELD_CHARS = 4000
_MAX_SCHEMA_NODES = 400
_LEAD_CHARS = 200
_SENTENCE_END = re.compile(r"[.!?]\s|[。\n]|$")


@dataclass(frozen=True, slots=True)
class Document:
    """The terms of each field."""

    name: tuple[str, ...]
    keywords: tuple[str, ...]
    server: tuple[str, ...]
    summary: tuple[str, ...]
    """The description's first sentence, which says what the capability is for."""
    description: tuple[str, ...]
    parameters: tuple[str, ...]
    translation: tuple[str, ...]
    """English for the Chinese of the name and the summary."""
    triggers: tuple[tuple[str, ...], ...]
    """The terms of each keyword that is enough to ask for the capability."""

    @property
    def heading(self) -> tuple[str, ...]:
        """What the capability is about; the more telling a field, the more often it is repeated."""
        return self.name * 3 + (self.keywords + self.server) * 2 + self.summary + self.translation


def short_name(capability: Capability) -> str:
    """An MCP tool's name on its own server; otherwise the registered name."""
    if Id(capability.id).server and not capability.is_family:
        return Id(capability.id).name
    return capability.name.removeprefix(mcp_prefix(capability.server))


def analyze(capabilities: Sequence[Capability]) -> list[Document]:
    """Takes each step for all capabilities at once, which keeps that step's tables in the CPU's cache."""
    names = _fields(map(short_name, capabilities))
    keywords = _fields("\n".join(entry.keywords) for entry in capabilities)
    servers = _fields(entry.server for entry in capabilities)
    descriptions = _fields(entry.description for entry in capabilities)
    parameters = _fields(" ".join(_schema_text(entry.parameters)) for entry in capabilities)
    summaries = [text[: next(_SENTENCE_END.finditer(text)).end()] for text in descriptions]
    details = list(map(str.removeprefix, descriptions, summaries, strict=True))
    columns = [
        list(map(terms, texts)) for texts in (names, keywords, servers, summaries, details, parameters)
    ]
    translated = list(map(_translation, names, summaries, strict=True))
    return list(map(Document, *columns, translated, map(_triggers, keywords), strict=True))


def _fields(texts: Iterable[str]) -> list[str]:
    return [normalize(text[:MAX_FIELD_CHARS]).strip() for text in texts]


def _translation(name: str, summary: str) -> tuple[str, ...]:
    words = chinese_words(f"{name} {summary[:_LEAD_CHARS]}")
    return tuple([term for senses in map(translations, words) for term in senses[:2]])


def _triggers(keywords: str) -> tuple[tuple[str, ...], ...]:
    return tuple(found for found in map(terms, keywords.split("\n")) if not all(map(is_action, found)))


def passage(capability: Capability) -> str:
    """The text that stands for a capability in the embedding model."""
    title = spell_out(f"{capability.server} {short_name(capability)}"[:_LEAD_CHARS])
    description = " ".join(capability.description[:MAX_FIELD_CHARS].split())[:_LEAD_CHARS]
    properties = capability.parameters.get("properties")
    parameters = islice(properties, 8) if isinstance(properties, dict) else ()
    extras = ", ".join([*capability.keywords, *map(spell_out, parameters)])[:_LEAD_CHARS]
    return f"{title}: {description} ({extras})" if extras else f"{title}: {description}"


def _schema_text(schema: Any) -> list[str]:
    """Names, descriptions and choices, outermost first. Servers send broken schemas: nothing is assumed."""
    found: list[Any] = []
    nodes = [schema]
    for node in islice(nodes, _MAX_SCHEMA_NODES):  # `nodes` grows as it is walked
        if not isinstance(node, dict):
            continue
        for key, value in node.items():
            if key in ("description", "const"):
                found.append(value)
            elif key == "items":
                nodes.append(value)
            elif key == "enum" and isinstance(value, list):
                found += value[:_MAX_SCHEMA_NODES]
            elif key in ("anyOf", "oneOf", "allOf") and isinstance(value, list):
                nodes += value[:_MAX_SCHEMA_NODES]
            elif key in ("properties", "$defs", "definitions") and isinstance(value, dict):
                found += islice(value, _MAX_SCHEMA_NODES)
                nodes += islice(value.values(), _MAX_SCHEMA_NODES)
    return [text[:MAX_FIELD_CHARS] for text in found if isinstance(text, str)]
