"""Today's cost and the budgets, for the tray, the banners and the Overview page."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

if TYPE_CHECKING:
    from iris_core.insight.budgets import BudgetUse, Standing


class Spend(QObject):
    """Ask for it with `state.kept(Spend)`."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.standing: Standing | None = None
        self.revision = 0
        """Grows when the journal has news."""

    @property
    def warnings(self) -> list[BudgetUse]:
        return [use for use in self.standing.budgets if use.warning] if self.standing else []
