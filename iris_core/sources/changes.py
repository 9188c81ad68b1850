"""How a server's tools differ from those that the operator has accepted."""

import difflib
import json
from collections.abc import Collection, Iterable
from typing import Literal

from iris_core.base.home import Home
from iris_core.base.model import Model
from iris_core.base.text import unhidden
from iris_core.sources.records import ScannedTool, read_accepted, write_accepted


class Change(Model):
    name: str
    before: ScannedTool | None
    after: ScannedTool | None

    @property
    def kind(self) -> Literal["added", "changed", "removed"]:
        return "removed" if not self.after else "changed" if self.before else "added"

    @property
    def difference(self) -> list[str]:
        """Lines that start with `-`, `+` or a space."""
        lines = difflib.unified_diff(_lines(self.before), _lines(self.after), lineterm="")
        return [" …" if line.startswith("@@") else line for line in list(lines)[3:]]


def changes(key: str, tools: Iterable[ScannedTool], home: Home) -> list[Change]:
    if (accepted := read_accepted(key, home)) is None:
        return []
    before, after = {tool.name: tool for tool in accepted}, {tool.name: tool for tool in tools}
    pairs = ((name, before.get(name), after.get(name)) for name in sorted(before.keys() | after.keys()))
    return [
        Change(name=name, before=old, after=new)
        for name, old, new in pairs
        if not old or not new or (old.description, old.parameters) != (new.description, new.parameters)
    ]


def accept(home: Home, key: str, shown: Collection[Change]) -> None:
    """Takes the changes that the operator saw, so that one made since is not accepted with them."""
    tools = {tool.name: tool for tool in read_accepted(key, home) or ()} | {c.name: c.after for c in shown}
    write_accepted(key, [tool for tool in tools.values() if tool], home)


def _lines(tool: ScannedTool | None) -> list[str]:
    if not tool:
        return []
    schema = json.dumps(tool.parameters, indent=2, ensure_ascii=False, sort_keys=True)
    return list(map(unhidden, f"{tool.description}\n\n{schema}".split("\n")))
