"""What search reads of one capability."""

import re
from dataclasses import dataclass
from itertools import islice
from typing import Any

from iris_core.capability import Capability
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
    if capability.id.startswith(prefix := f"mcp:{capability.server}/"):
        return capability.id.removeprefix(prefix)
    return capability.name.removeprefix(f"mcp__{capability.server}__")


def analyze(capability: Capability) -> Document:
    name, keywords, server, description, parameters = (
        normalize(text[:MAX_FIELD_CHARS]).strip()
        for text in (
            short_name(capability),
            "\n".join(capability.keywords),
            capability.server,
            capability.description,
            " ".join(_schema_text(capability.parameters)),
        )
    )
    cut = next(_SENTENCE_END.finditer(description)).end()
    summary = description[:cut]
    chinese = chinese_words(f"{name} {summary[:_LEAD_CHARS]}")
    return Document(
        name=terms(name),
        keywords=terms(keywords),
        server=terms(server),
        summary=terms(summary),
        description=terms(description[cut:]),
        parameters=terms(parameters),
        translation=tuple(term for word in chinese for term in translations(word)[:2]),
        triggers=tuple(found for found in map(terms, keywords.split("\n")) if not all(map(is_action, found))),
    )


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
