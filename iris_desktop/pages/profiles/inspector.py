"""One cell of the matrix in full: its selection, its members and its fields."""

from functools import partial

from PySide6.QtCore import Signal

from iris_core.base.text import clipped, tr
from iris_core.config.inheritance import Aspect, Value, resolve, value_in
from iris_core.config.profiles import GLOBAL
from iris_core.profiles.changes import Change
from iris_core.profiles.matrix import Matrix
from iris_core.profiles.mode import mode_title
from iris_core.profiles.recipes import CARRIERS, Recipe, localised
from iris_core.protocol.ids import Id
from iris_desktop.kit.controls import Segmented
from iris_desktop.kit.labels import Badge, ElidedLabel, Label
from iris_desktop.kit.layout import STRETCH, boxed, clear, column, divider, row, scrolled
from iris_desktop.kit.panels import Card
from iris_desktop.pages.profiles.fields import FieldEditor
from iris_desktop.pages.profiles.members import MemberList

_SELECTIONS: dict[str, bool | None] = {"inherit": None, "on": True, "off": False}
_ABOUT_CHARS = 140


class Inspector(Card):
    changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._recipe, self._layer = "", GLOBAL
        self._allowed: tuple[str, ...] = ()
        self._contract: object = None
        self._editors: dict[str, FieldEditor] = {}
        self._name, self._where = ElidedLabel("", "heading"), Badge("", "accent")
        self._about = Label("", "caption", "neutral", wrap=True)
        self._trouble = Label("", "caption", "warn", wrap=True)

        options = {"inherit": tr("Inherit"), "on": tr("On"), "off": tr("Off")}
        self.selection = Segmented(tr("Selection"), options)
        self.selection.chosen.connect(lambda choice: self._emit("selected", _SELECTIONS[choice]))
        self._selection_origin = Label("", "caption", "neutral", wrap=True)

        self.listing = Segmented(tr("Allowlist"), {"inherit": tr("Inherit"), "only": tr("Only these")})
        self.listing.chosen.connect(
            lambda choice: self._emit("members", self._allowed if choice == "only" else None)
        )
        self._listing_origin = Label("", "caption", "neutral", wrap=True)
        self.members = MemberList()
        self.members.ticks.edited.connect(partial(self._emit, "members"))
        heading = row(Label(tr("Members")), STRETCH, self.listing)
        self._family = boxed(
            column(divider(), heading, self._listing_origin, self.members, grow=self.members)
        )

        self._fields = column()
        selection = row(Label(tr("Selection")), STRETCH, self.selection)
        parts = (self._about, self._trouble, divider(), selection, self._selection_origin, self._fields)
        content = column(*parts, self._family, grow=self._family)
        content.addStretch(0)
        area = scrolled(content)
        self.add(row(self._name, STRETCH, self._where), area, grow=area)

    def show_cell(self, matrix: Matrix, name: str, layer: str) -> None:
        recipe, cell = matrix.recipe(name), matrix.selection(name, layer)
        if name != self._recipe:
            self.members.filter.clear()
        self._recipe, self._layer = name, layer
        self._name.setText(name)
        self._where.set(mode_title(layer), "accent")
        about = clipped(" ".join(localised(recipe.description).split()), _ABOUT_CHARS)
        needs = [need for need in recipe.requires if need not in CARRIERS]
        lines = [about, tr("Needs {ids}").format(ids=", ".join(needs)) if needs else ""]
        self._about.show_text("\n".join(filter(None, lines)))
        self._trouble.show_text(_trouble(matrix, recipe))

        own = matrix.capabilities.layer(layer).get(name)
        selected = value_in(own, "selected")
        self.selection.set_value(next(key for key, value in _SELECTIONS.items() if value is selected))
        self.selection.setEnabled(recipe.manageable)
        self._selection_origin.setText(cell.explanation(layer))
        self._show_fields(matrix, recipe, layer)
        self._family.setVisible(Id(name).is_family)
        if Id(name).is_family:
            self._show_members(matrix, name, layer)

    def _show_members(self, matrix: Matrix, name: str, layer: str) -> None:
        value, source = resolve(matrix.capabilities, layer, name, "members")
        allowlist, known = value if isinstance(value, tuple) else None, matrix.inventory.members(name)
        self._allowed = tuple(sorted(known)) if allowlist is None else allowlist
        self.members.ticks.fill(known, allowlist)
        self.listing.set_value("only" if source == layer else "inherit")
        if source == layer:
            origin = tr("Members that are found later stay hidden.")
        elif source:
            origin = tr("The list comes from Global. A list here replaces it.")
        else:
            origin = tr("All are allowed, also those that are found later.")
        self._listing_origin.setText("\n".join([origin, *([] if known else [tr("None is known now.")])]))

    def _show_fields(self, matrix: Matrix, recipe: Recipe, layer: str) -> None:
        # Building them anew at each keystroke would take the focus away.
        if self._contract != (contract := (recipe.id, recipe.fields)):
            self._contract = contract
            clear(self._fields)
            self._editors = {
                name: FieldEditor(name, setting.contract, partial(self._emit, "config", field=name))
                for name, setting in recipe.fields.items()
            }
            for widget in (divider(), *self._editors.values()) if self._editors else ():
                self._fields.addWidget(widget)
        for name, editor in self._editors.items():
            editor.show_value(matrix.setting(recipe, name, layer), layer)

    def _emit(self, aspect: Aspect, value: Value, field: str = "") -> None:
        self.changed.emit(
            Change(layer=self._layer, recipe=self._recipe, aspect=aspect, value=value, field=field)
        )


def _trouble(matrix: Matrix, recipe: Recipe) -> str:
    if not matrix.inventory.recipe(recipe.id):
        return tr("No mode has this now. Its override holds if it appears.")
    if not recipe.manageable:
        return tr("config.yaml cannot name this. Leave it out of its family's members instead.")
    if not recipe.assembleable:
        return tr("Its module is missing.")
    return "" if recipe.healthy else tr("It was down, or failed to start, in the latest session.")
