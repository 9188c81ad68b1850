"""Text for people, in English or Simplified Chinese.

Write `tr("No tool is named {name}.").format(name=name)`. `i18n/update.py` collects the literals into
Qt Linguist files, which are read here without Qt so that core messages translate too.
Text for the model is never translated.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from iris_core.base.shipped import TRANSLATIONS

LANGUAGES = ("en", "zh_CN")
_language = "en"


class Text(str):
    """A translated string that remembers its source, so another process can translate it afresh."""

    source: str
    values: dict[str, object]

    def __new__(cls, source: str, values: dict[str, object] | None = None) -> Text:
        template = _translations(_language).get(source, source)
        text = super().__new__(cls, template.format(**values) if values else template)
        text.source, text.values = source, values or {}
        return text

    def format(self, **values: object) -> Text:  # type: ignore[override]
        return Text(self.source, values)


def tr(source: str) -> Text:
    return Text(source)


def plural(one: str, many: str, count: int, **values: object) -> Text:
    """Write `plural("{count} step", "{count:,} steps", count)`. Chinese has one form for both."""
    return Text(one if count == 1 else many, {"count": count, **values})


def abridged(names: Sequence[str], limit: int = 6) -> str:
    shown, rest = ", ".join(names[:limit]), len(names) - limit
    return tr("{names} and {count} more").format(names=shown, count=rest) if rest > 0 else shown


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def unhidden(text: str) -> str:
    """With escapes for the characters that cannot be seen, and so could hide a command or an instruction."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def pack(text: str) -> dict[str, Any]:
    """The JSON form of a message, for the socket and the journal."""
    if not isinstance(text, Text):
        return {"source": "{text}", "values": {"text": text}}
    return {"source": text.source, "values": {key: _pack_value(value) for key, value in text.values.items()}}


def _pack_value(value: object) -> object:
    if isinstance(value, Text):
        return pack(value)
    return value if isinstance(value, int | float) else str(value)


def unpack(packed: dict[str, Any]) -> Text:
    """A packed message in the current language."""
    source = packed["source"]
    values = {k: unpack(v) if isinstance(v, dict) else v for k, v in packed["values"].items()}
    if source in _translations("zh_CN"):
        return Text(source, values)
    # A template that Iris does not ship may come from an imported file: fill in plain names only.
    for name, value in values.items():
        source = source.replace(f"{{{name}}}", str(value))
    return Text("{text}", {"text": source})


def language() -> str:
    return _language


def set_language(code: str) -> None:
    global _language
    _language = code


@cache
def _translations(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    from xml.etree import ElementTree

    return {
        source: translation
        for path in sorted(TRANSLATIONS.glob(f"*_{code}.ts"))
        for message in ElementTree.parse(path).iter("message")
        if (translation := message.findtext("translation/numerusform", message.findtext("translation")))
        # A plural's comment holds its English singular.
        for source in (message.findtext("source"), message.findtext("comment"))
        if source
    }
