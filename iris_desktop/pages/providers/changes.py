"""How a server's tools have changed since the operator last accepted them."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QWidget

from iris_core.base.text import tr
from iris_core.sources.changes import Change
from iris_desktop.kit.controls import button
from iris_desktop.kit.labels import CodeView, set_tip
from iris_desktop.kit.layout import STRETCH, column, row


class Changes(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shown: Sequence[Change] = ()
        self.view = CodeView(tr("Changes"))
        self.view.setPlaceholderText(tr("No tool has changed since you last accepted them."))
        self.hold = QCheckBox(tr("Hold changed tools until I accept them"))
        set_tip(self.hold, tr("For every server. Agents can neither see nor call a tool that is held."))
        self.accept = button(tr("Accept the changes"), kind="primary")
        self.accept.setEnabled(False)
        self.setLayout(column(self.view, row(self.hold, STRETCH, self.accept), grow=self.view))

    def present(self, changes: Sequence[Change]) -> None:
        if changes == self.shown:
            return
        self.shown = changes
        titles = {
            "added": tr("{name} is new"),
            "changed": tr("{name} has changed"),
            "removed": tr("{name} is gone"),
        }
        parts = ("\n".join([titles[each.kind].format(name=each.name), *each.difference]) for each in changes)
        self.view.show_text("\n\n".join(parts), is_diff=True)
        self.accept.setEnabled(bool(changes))
