"""Writing changes into the YAML of config.yaml, keeping every comment and touching no other block."""

from collections.abc import Iterable, Iterator
from typing import Any

from ruamel.yaml.comments import CommentedBase, CommentedMap, CommentedSeq
from ruamel.yaml.error import CommentMark
from ruamel.yaml.tokens import CommentToken

from iris_core.config.profiles import GLOBAL
from iris_core.profiles.changes import Change

_ON_ONE_LINE = 8


def write_changes(document: Any, changes: Iterable[Change]) -> None:
    for change in changes:
        layer = [GLOBAL] if change.layer == GLOBAL else ["profiles", change.layer]
        keys = [
            "capabilities",
            *layer,
            change.recipe,
            change.aspect,
            *([change.field] if change.field else []),
        ]
        blocks = _descend(document, keys[:-1])
        block, key = blocks[-1], keys[-1]
        if change.value is not None:
            displaced = list(_comments(block.get(key)))
            block[key] = _node(change.value)
        else:
            displaced = _remove(block, key)
            while len(blocks) > 1 and not blocks[-1]:
                blocks.pop()
                displaced = _remove(blocks[-1], keys[len(blocks) - 1]) + displaced
        _rehome(document, displaced)


def _descend(document: Any, keys: list[str]) -> list[Any]:
    blocks = [document]
    for key in keys:
        block = blocks[-1].get(key)
        # What has an anchor, or comes through `<<`, stands in other places too.
        if block is None or block.anchor.value or block.merge:
            blocks[-1][key] = block = _copy(block or {})
        blocks.append(block)
    return blocks


def _copy(node: Any) -> Any:
    if isinstance(node, dict):
        return CommentedMap((key, _copy(value)) for key, value in node.items())
    return list(node) if isinstance(node, list) else node


def _node(value: object) -> object:
    if not isinstance(value, tuple):
        return value
    members = CommentedSeq(value)
    if len(value) <= _ON_ONE_LINE:
        members.fa.set_flow_style()
    return members


def _remove(block: Any, key: str) -> list[str]:
    """Gives the comments that went with it. YAML files those of the following lines under this key too."""
    return [*_comments(block.ca.items.pop(key, None)), *_comments(block.pop(key, None))]


def _comments(node: Any) -> Iterator[str]:
    if isinstance(node, CommentToken):
        yield from (line.strip() for line in node.value.splitlines() if line.strip())
    if isinstance(node, CommentedBase):
        yield from _comments([node.ca.comment, *node.ca.items.values(), node.ca.end])
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _comments(child)


def _rehome(document: Any, comments: list[str]) -> None:
    """Puts comments whose key is gone right after the `capabilities:` block."""
    tokens = [CommentToken(f"{line}\n", CommentMark(0)) for line in dict.fromkeys(comments)]
    if not tokens:
        return
    placed = [key for key in document if key in (document.lc.data or ())]
    line = document.lc.data["capabilities"][0] if "capabilities" in document.lc.data else 0
    if following := next((key for key in placed if document.lc.data[key][0] > line), None):
        slots = document.ca.items.setdefault(following, [None] * 4)
        slots[1] = [*(slots[1] or []), *tokens]
    else:
        document.ca.comment = document.ca.comment or [None, None]
        document.ca.end = [*(document.ca.end or []), *tokens]
