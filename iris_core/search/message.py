"""Picks out what a user's message asks for, leaving pasted code and logs aside."""

import re
from itertools import batched

from iris_core.search.terms import terms

_READ_CHARS = 20_000
_PROSE_CHARS = 1500
_MAX_CLAUSES = 4
_FENCED = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)
_PASTED_LINE = re.compile(
    r"""
    ^\s*(?: \[?\d[\d/-]*[\sT]?\d\d:\d\d | \[?(?:DEBUG|INFO|WARN|WARNING|ERROR|TRACE)\b
          | Traceback\ \( | File\ " | at\ \S+\ ?\( | [$+@}{] )
    | ^(?:\ {4}|\t)\s*[^\s*\d-] | [;{}]\s*$
    """,
    re.VERBOSE,
)
_BLOB = re.compile(r"[!-~]{200,}")
_CODE_NAME = re.compile(
    r"""
    (?<![\w/.-]) (?: [a-z]+(?:_[a-z\d]+)+ | [a-z]{3,}(?:[A-Z][a-z\d]+)+ ) (?![\w/-]|\.\w)
    | (?<![\w/.:-]) [\w/.-]+\.(?:py|[jt]sx?|go|rs|java|kt|c|h|cpp|cs|rb|php|sh|swift|vue) (?![\w/-]|\.\w)
    """,
    re.VERBOSE | re.ASCII,
)
_CLAUSE_END = re.compile(r"[.!?;,]\s|[\n。！？；，]|\s(?:and|then)\s|然后|并且")


def prose(message: str) -> str:
    """The user's own words. A request stands before or after what was pasted, so both ends are kept."""
    text = _BLOB.sub(" ", _FENCED.sub("\n", _both_ends(message, _READ_CHARS)))
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > 1:
        lines = [line for line in lines if not _PASTED_LINE.search(line)]
    return _both_ends("\n".join(lines), _PROSE_CHARS)


def clauses(text: str) -> list[str]:
    """The separate requests of a message that holds several."""
    parts = [part.strip() for part in _CLAUSE_END.split(text) if len(terms(part)) > 1]
    if len(parts) > _MAX_CLAUSES:
        size = -(-len(parts) // _MAX_CLAUSES)
        parts = [", ".join(batch) for batch in batched(parts, size, strict=False)]
    return parts if len(parts) > 1 else []


def _both_ends(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit // 2]}\n{text[-limit // 2 :]}"


def without_code_names(text: str) -> str:
    """`fetch_profile` and `main.go` name the user's code. Their parts are not what the user asks for."""
    return _CODE_NAME.sub(" code ", text)
