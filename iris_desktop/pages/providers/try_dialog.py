"""Trying a tool with a form that is built from its schema, and reading a resource."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from iris_core.base.errors import IrisError
from iris_core.base.model import indented
from iris_core.base.text import clipped, tr
from iris_core.config.providers import McpServer
from iris_core.operations import providers
from iris_core.providers import form
from iris_core.providers.overview import ToolSummary
from iris_core.sources.records import Resource
from iris_desktop.kit.controls import Choice, Segmented, field
from iris_desktop.kit.dialogs import WorkingDialog
from iris_desktop.kit.labels import Badge, CodeView, Label
from iris_desktop.kit.layout import STRETCH, Item, boxed, column, row, scrolled, stacked
from iris_desktop.kit.numbers import duration
from iris_desktop.kit.panels import Banner, FormRow
from iris_desktop.pages.scope_bar import ScopedPage
from iris_desktop.theme import GAP, PAD

if TYPE_CHECKING:
    from iris_core.providers.trying import Tried

_SHOWN_CHARS = 200_000
_DESCRIPTION_CHARS = 600


class _Asking(WorkingDialog):
    """The request on the left and the answer on the right. It stays open, for another go."""

    _page: ScopedPage

    def __init__(self, page: ScopedPage, title: str, action: str, request: Item) -> None:
        self.answer, self.outcome = CodeView(tr("Result")), Badge()
        self.answer.setPlaceholderText(tr("The result appears here. Nothing of it is stored."))
        self.shown_as = Segmented(tr("Show the result as"), {"text": tr("Result"), "json": "JSON"})
        self.right = boxed(column(row(self.shown_as, STRETCH, self.outcome), self.answer, grow=self.answer))
        body = row(request, self.right, spacing=PAD)
        body.setStretch(0, 1)
        body.setStretch(1, 1)
        super().__init__(page, title, action, body, grow=body)
        self.resize(min(980, page.window().width() - 60), min(620, page.window().height() - 40))
        self.cancel.setText(tr("Close"))
        self.outcome.hide()
        self.shown_as.chosen.connect(self._show)
        self._tried: Tried | None = None

    def question(self) -> Callable[[threading.Event], Tried]:
        """What to run in a thread."""
        raise NotImplementedError

    def accept(self) -> None:
        self.ok.setEnabled(False)
        self.start(self._ask)

    async def _ask(self) -> None:
        self.outcome.set(tr("Running…"), "accent")
        self._tried = None
        self._show()
        try:
            tried = self._tried = await self._page.state.tasks.cancellable(self.question())
        except IrisError:
            self.outcome.set("")
            self.ok.setEnabled(True)
            raise
        told = tr("Failed after {time}") if tried.failed else tr("Answered in {time}")
        self.outcome.set(
            told.format(time=duration(tried.duration_ms / 1000)), "bad" if tried.failed else "good"
        )
        self._show()
        self.ok.setEnabled(True)

    def _show(self) -> None:
        tried, text = self._tried, ""
        if tried:
            text = tried.text if self.shown_as.value() == "text" else indented(tried.result)
        rest = tr("… The rest is left out here. The iris providers command prints all of it.")
        self.answer.setPlainText(text if len(text) <= _SHOWN_CHARS else f"{text[:_SHOWN_CHARS]}\n{rest}")


class ToolDialog(_Asking):
    def __init__(self, page: ScopedPage, key: str, server: McpServer | None, tool: ToolSummary) -> None:
        """Without a `server`, it shows only the schema."""
        self._key, self._server, self._tool = key, server, tool
        self.controls = {each.name: _control(each) for each in form.fields(tool.parameters)}
        lines = column(spacing=PAD)
        lines.setContentsMargins(0, 0, GAP, 0)
        lines.addWidget(
            Label(clipped(tool.description, _DESCRIPTION_CHARS), tone="neutral", wrap=True, selectable=True)
        )
        if tool.destructive:
            lines.addWidget(Banner(tr("The server says that this tool can change or delete things."), "warn"))
        for each in form.fields(tool.parameters):
            name = tr("{name} (required)").format(name=each.name) if each.required else each.name
            lines.addWidget(
                FormRow(
                    name,
                    clipped(each.description, _DESCRIPTION_CHARS),
                    self.controls[each.name],
                    stacked=True,
                )
            )
        lines.addStretch(1)
        view = Segmented(tr("Arguments"), {"form": tr("Arguments"), "schema": tr("Schema")})
        schema = CodeView(tr("Schema"), f"{tool.description}\n\n{indented(tool.parameters)}".strip())
        stack = stacked(QStackedWidget(), scrolled(lines), schema)
        view.chosen.connect(lambda part: stack.setCurrentIndex(int(part == "schema")))
        super().__init__(page, tool.name, tr("Run"), boxed(column(row(view, STRETCH), stack, grow=stack)))
        if not server:
            stack.setCurrentIndex(1)
            for part in (view, self.right, self.ok):
                part.hide()
            self.ok.setEnabled(False)

    def question(self) -> Callable[[threading.Event], Tried]:
        home, key, server, tool = self._page.scope.home, self._key, self._server, self._tool
        assert server
        wanted = {
            each.name for each in form.fields(tool.parameters) if each.required and each.kind == "string"
        }
        typed = {name: text for name, c in self.controls.items() if (text := _text_of(c)) or name in wanted}
        arguments = form.arguments(tool.parameters, typed)
        return lambda closed: providers.caller(home, key, server).call(tool.name, arguments, closed)


class ResourceDialog(_Asking):
    def __init__(self, page: ScopedPage, key: str, server: McpServer, resource: Resource) -> None:
        self._key, self._server = key, server
        self.uri = field("URI", text=resource.uri)
        hint = tr("Replace each part in braces.") if "{" in resource.uri else ""
        about = Label(clipped(resource.description, _DESCRIPTION_CHARS), tone="neutral", wrap=True)
        request = boxed(column(about, FormRow("URI", hint, self.uri, stacked=True), STRETCH, spacing=PAD))
        super().__init__(page, resource.name or resource.uri, tr("Read"), request)
        if not hint:
            self.accept()

    def question(self) -> Callable[[threading.Event], Tried]:
        home, key, server, uri = self._page.scope.home, self._key, self._server, self.uri.text().strip()
        return lambda closed: providers.caller(home, key, server).read(uri, closed)


def _control(each: form.Field) -> QWidget:
    """An empty one leaves the argument out, so that the server's default applies."""
    if each.choices:
        unset = (
            {}
            if each.required
            else {"": tr("Default: {value}").format(value=each.default) if each.default else "–"}
        )
        return Choice(each.name, unset | {text: text for text in map(form.as_typed, each.choices)})
    if each.kind not in ("array", "object"):
        return field(
            each.name, each.default or (tr("A number") if each.kind in ("integer", "number") else "")
        )
    box = CodeView(each.name)
    box.setReadOnly(False)
    box.setFixedHeight(84)
    box.setPlaceholderText(tr("One on each line") if each.of_text else each.example)
    return box


def _text_of(control: QWidget) -> str:
    if isinstance(control, Choice):
        return control.value()
    return control.text() if isinstance(control, QLineEdit) else str(control.property("plainText"))
