"""A text of any length, to read, search and copy. Qt lays out only one page of it."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor, QTextOption
from PySide6.QtWidgets import QStackedWidget, QWidget

from iris_core.base.text import tr
from iris_desktop.kit.controls import NumberField, field, icon_button
from iris_desktop.kit.exporting import copy_text
from iris_desktop.kit.labels import CodeView, ElidedLabel, Label, set_tone
from iris_desktop.kit.layout import STRETCH, boxed, column, row, stacked
from iris_desktop.kit.numbers import count
from iris_desktop.kit.page import Page
from iris_desktop.state import AppState
from iris_desktop.theme import TIGHT

PAGE_CHARS = 24_000
_SEARCHED_AT_ONCE = 1 << 17
"""A search holds the interpreter, and with it the window."""


class TextView(Page):
    def __init__(self, state: AppState, name: str, *tools: QWidget) -> None:
        super().__init__(state)
        self.text = self._raw = ""
        self._is_diff, self._found = False, -1
        self.title = ElidedLabel(name, "heading")
        self.editor = CodeView(name)
        self.editor.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.note = Label("", tone="neutral", wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.query = field(tr("Find in {name}").format(name=name), tr("Find"))
        self.query.setFixedWidth(110)
        self.copy = icon_button(
            "copy", tr("Copy {name}").format(name=name), lambda: copy_text(state, self._raw)
        )
        self.page = NumberField(tr("Page"), 1, width=60)
        self._pages = Label("", "caption", "neutral")
        back = icon_button("left", tr("Previous page"), self.page.stepDown)
        forth = icon_button("right", tr("Next page"), self.page.stepUp)
        self._pager = boxed(row(STRETCH, back, self.page, self._pages, forth, STRETCH, spacing=TIGHT))
        self._body = stacked(QStackedWidget(), self.note, self.editor)
        header = row(self.title, *tools, self.query, self.copy, spacing=TIGHT, grow=self.title)
        self.setLayout(column(header, self._body, self._pager, spacing=TIGHT, grow=self._body))
        self.page.valueChanged.connect(self._show_page)
        self.query.returnPressed.connect(lambda: self.find_next(self.query.text()))
        self.set_note("")

    def set_note(self, note: str) -> None:
        """Says why there is no text."""
        self.set_text("")
        self.note.setText(note)

    def set_text(self, text: str, copied: str | None = None, *, is_diff: bool = False) -> None:
        """`copied` is the text as it really is, if `text` was laid out for reading."""
        self.note.setText("" if text else tr("Empty"))
        self._body.setCurrentIndex(int(bool(text)))
        for control in (self.query, self.copy):
            control.setEnabled(bool(text))
        pages = -(-len(text) // PAGE_CHARS)
        self._pager.setVisible(pages > 1)
        # The same text again would lose the reader's place in it.
        if text != self.text:
            self.text, self._is_diff, self._found = text, is_diff, -1
            self._pages.setText(f"/ {count(pages)}")
            self.page.show_value(1, highest=pages)
            self._show_page()
        self._raw = text if copied is None else copied

    def find_next(self, words: str) -> None:
        self.query.setText(words)
        if words:
            self.spawn(self._find(self.text, words))

    def go_to(self, start: int, length: int) -> None:
        """Selects that part of the text, as far as its page holds it."""
        page, offset = divmod(start, PAGE_CHARS)
        self.page.setValue(page + 1)
        shown, cursor = self._page_text(), self.editor.textCursor()
        cursor.setPosition(_qt_length(shown[:offset]))
        cursor.setPosition(_qt_length(shown[: offset + length]), QTextCursor.MoveMode.KeepAnchor)
        self.editor.setTextCursor(cursor)
        self.editor.centerCursor()

    async def _find(self, text: str, words: str) -> None:
        found = await self.state.in_thread(_find, text, words, self._found + 1)
        if text is self.text:
            self._found = found
            set_tone(self.query, "bad" if found < 0 else None)
            if found >= 0:
                self.go_to(found, len(words))

    def _page_text(self) -> str:
        return self.text[(self.page.value() - 1) * PAGE_CHARS : self.page.value() * PAGE_CHARS]

    def _show_page(self) -> None:
        self.editor.show_text(self._page_text(), is_diff=self._is_diff)


def _qt_length(text: str) -> int:
    return len(text.replace("\r\n", "\n").encode("utf-16-le")) // 2


def _find(text: str, words: str, start: int) -> int:
    """The first place from `start` on, and then from the beginning; -1 if there is none."""
    pattern = re.compile(re.escape(words), re.IGNORECASE)
    for begin in (*range(start, len(text), _SEARCHED_AT_ONCE), *range(0, start, _SEARCHED_AT_ONCE)):
        if match := pattern.search(text, begin, begin + _SEARCHED_AT_ONCE + len(words)):
            return match.start()
    return -1
