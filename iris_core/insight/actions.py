"""What an answer or a piece of advice proposes. It is data: nothing is applied until someone asks."""

from dataclasses import dataclass
from typing import Any, Literal

from iris_core.base.text import tr
from iris_core.config.file import get, put
from iris_core.config.profiles import GLOBAL


@dataclass(frozen=True)
class Action:
    kind: Literal[
        "reveal", "pin", "unpin", "keywords", "allow", "deny", "deny-session", "providers",
        "switch-on", "switch-off", "calls",
    ]  # fmt: skip
    """`allow` and `deny` go through a Profile plan; `providers` is a look at that provider or server."""
    target: str
    mode: str = GLOBAL
    """For `allow` and `deny`: the session's mode, or `global`."""
    words: str = ""

    @property
    def label(self) -> str:
        return {
            "reveal": tr("Reveal now"),
            "pin": tr("Pin"),
            "unpin": tr("Unpin"),
            "keywords": tr("Add as search words"),
            "allow": tr("Allow…"),
            "deny": tr("Deny…"),
            "deny-session": tr("Deny in this session…"),
            "switch-on": tr("Switch {name} on").format(name=self.target),
            "switch-off": tr("Switch {name} off").format(name=self.target),
            "providers": tr("Open Providers"),
            "calls": tr("See its calls"),
        }[self.kind]

    @property
    def is_setting(self) -> bool:
        return self.kind in ("pin", "unpin", "keywords")

    def edit(self, document: Any) -> None:
        """Makes a setting's change in the contents of config.yaml."""
        keys, entry = (("keywords", self.target), self.words) if self.words else (("pinned",), self.target)
        entries = get(document, ("iris", *keys)) or []
        if self.kind == "unpin":
            put(document, ("iris", *keys), [other for other in entries if other != entry] or None)
        elif entry not in entries:
            put(document, ("iris", *keys), [*entries, entry])
