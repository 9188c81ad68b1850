"""Reading the JSON and TOML of other programs. No error quotes the text, which may hold secrets."""

import json
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from iris_core.base.errors import InputError
from iris_core.base.files import read_file
from iris_core.base.model import mapping, sequence
from iris_core.base.text import tr

MAX_BYTES = 64 << 20
Document = dict[str, Any]

# Most clients allow comments and trailing commas, and a paste may bring a code fence. A JSON5 reader would
# drop the single backslashes of a Windows path without a word.
_EXTRAS = tuple(
    re.compile(rf'("(?:[^"\\]++|\\.)*+"?)|{extra}', re.DOTALL)
    for extra in (r"(?://|```)[^\r\n]*|/\*.*?(?:\*/|\Z)", r",(?=\s*[\]}])")
)
_TOML_TABLE = re.compile(r"^[ \t]*\[[ \t]*mcp_servers\b", re.MULTILINE)


def read_document(path: Path) -> Document:
    return decode(read_file(path, MAX_BYTES), is_toml=path.suffix.lower() == ".toml")


def side_document(path: Path) -> Document:
    """A file that says which servers are off. It may be missing, but one that is broken is an error."""
    if not path.is_file():
        return {}
    try:
        return read_document(path)
    except InputError as error:
        raise InputError(tr("{key}: {problem}").format(key=path, problem=error.message)) from None


def decode(content: bytes, *, is_toml: bool = False) -> Document:
    """Numbers with a point stay as they were typed: a version `1.10` in args is not 1.1."""
    try:
        text = content.decode(json.detect_encoding(content))
        if is_toml or _TOML_TABLE.search(text):
            return tomllib.loads(re.sub(r"(?m)^```.*", "", text), parse_float=str)
        with suppress(json.JSONDecodeError):
            return mapping(json.loads(text, parse_float=str))
        for extra in _EXTRAS:
            text = extra.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)
        # A README often shows only the part that goes between the braces.
        text = f"{{{text.rstrip().removesuffix(',')}}}" if text.lstrip()[:1] in ('"', "") else text
        return mapping(json.loads(text, parse_float=str))
    except json.JSONDecodeError as error:
        message = tr("This is not JSON: {problem} at line {line}.")
        raise InputError(message.format(problem=error.msg, line=error.lineno)) from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(tr("This is not TOML: {problem}.").format(problem=error)) from None
    except ValueError, RecursionError:
        raise InputError(tr("This is not text in UTF-8, or it nests too deeply.")) from None


def names(value: object) -> list[str]:
    return [name for name in sequence(value) if isinstance(name, str)]
