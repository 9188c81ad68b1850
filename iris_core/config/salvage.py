"""The denials that can still be read in a settings file with a mistake. Nothing else is taken from it."""

import difflib
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from iris_core.config.limits import Limits
from iris_core.config.parse import decoded
from iris_core.config.profiles import GLOBAL, MODE_IDS, Capabilities, Override, id_problem
from iris_core.config.settings import Pack, ProjectConfig, ProjectSettings
from iris_core.config.yaml_reader import YamlText
from iris_core.protocol.ids import Id

_MAX_CHARS = 256 << 10
"""Of one top-level block."""
_MAX_RETRIED_CHARS = 128 << 10
_TOP_LEVEL_KEY = re.compile(r"(?m)^(?=(?!(?:tool|skill|mcp|pack|provider):\S)[A-Za-z\"'])")


def readable_limits(content: bytes) -> dict[str, Limits]:
    """By the key of each project; those that hold everywhere are under the empty key."""
    found: dict[str, Limits] = {}
    documents = list(_documents(decoded(content, errors="replace")))
    packs = {name: pack for document in documents for name, pack in _packs(document).items()}
    for document in documents:
        projects = (pair for block in _under(document, "projects") for pair in block.items())
        for key, block in (("", document), *projects):
            settings = ProjectSettings(packs=_packs(block) if key else packs)
            for capabilities in _capabilities(block):
                limits = Limits.of(ProjectConfig(iris=settings, capabilities=capabilities))
                found[key] = found.get(key, Limits()).including(limits)
    return {key: limits for key, limits in found.items() if limits}


def _documents(text: str) -> Iterator[dict[str, Any]]:
    """The whole, or else each top-level block by itself, so that one block's mistake costs no other."""
    if whole := _mapping(text, retries=0):
        yield whole
        return
    text = re.sub("[\xa0\u3000]", " ", re.sub("： ?", ": ", text)).expandtabs(2)
    for block in _TOP_LEVEL_KEY.split(text):
        yield _mapping(block, retries=min(_MAX_RETRIED_CHARS // (len(block) + 1), 20))


def _mapping(text: str, retries: int) -> dict[str, Any]:
    """Each retry leaves out the line that YAML objects to."""
    lines = text.split("\n")
    for _ in range(retries + 1 if len(text) <= _MAX_CHARS else 0):
        try:
            value = YamlText("\n".join(lines)).value
            return value if isinstance(value, dict) else {}
        except MarkedYAMLError as error:
            # An open bracket or quote is noticed only further down.
            is_open = re.search("flow|quoted|simple key", error.context or "")
            mark = error.context_mark if is_open else error.problem_mark
            if not mark or mark.line >= len(lines):
                break
            del lines[mark.line]
        except YAMLError, ValueError, AssertionError, OverflowError, RecursionError:
            break
    return {}


def _spelt_like(block: Any, key: str) -> list[Any]:
    keys = block if isinstance(block, dict) else ()
    return [block[k] for k in keys if difflib.get_close_matches(k[:40].lower(), [key], cutoff=0.8)]


def _under(block: Any, key: str) -> list[dict[str, Any]]:
    return [value for value in _spelt_like(block, key) if isinstance(value, dict)]


def _packs(block: Any) -> dict[str, Pack]:
    packs = {}
    for table in (table for settings in _under(block, "iris") for table in _under(settings, "packs")):
        for name, pack in table.items():
            with suppress(ValidationError, IndexError):
                packs[name] = Pack(tools=_spelt_like(pack, "tools")[0])
    return packs


def _capabilities(block: Any) -> Iterator[Capabilities]:
    """Also where a level was left out or added."""
    for found in (f for above in (block, *_under(block, "iris")) for f in _under(above, "capabilities")):
        everywhere = _layer(found)
        for overrides in _under(found, GLOBAL):
            everywhere |= _layer(overrides)
        modes = [(name, value) for name, value in found.items() if name.lower() in MODE_IDS]
        modes += [pair for profiles in _under(found, "profiles") for pair in profiles.items()]
        layers = {MODE_IDS.get(name.lower(), name.strip()): _layer(overrides) for name, overrides in modes}
        for alias in (GLOBAL, "*", ""):
            everywhere |= layers.pop(alias, {})
        yield Capabilities.model_construct(everywhere=everywhere, profiles=layers)


def _layer(overrides: Any) -> dict[str, Override]:
    layer = {}
    for recipe, given in overrides.items() if isinstance(overrides, dict) else ():
        if id_problem(recipe):
            continue
        values = [("selected", v) for v in (_spelt_like(given, "selected") or [given])]
        for members in _spelt_like(given, "members") if Id(recipe).is_family else ():
            values.append(
                ("members", re.split(", *", members) if isinstance(members, str) else members or ())
            )
        read: dict[str, object] = {}
        for aspect, value in values:
            with suppress(ValidationError):
                read[aspect] = getattr(Override.model_validate({aspect: value}), aspect)
        layer[recipe] = Override().model_copy(update=read)
    return layer
