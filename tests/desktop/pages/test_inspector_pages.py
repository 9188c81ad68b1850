import csv

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLabel

from iris_core.config.file import ConfigFile
from iris_core.journal.writer import JournalWriter
from iris_core.rig.replies import Call
from iris_desktop.bench.synthetic import SyntheticSession
from tests.support import activate, recorded

MARKUP = '=1+1 <b>Polish</b> <img src="x"> a widget'


def cells(table, column):
    return [table.source.index(row, column).data() for row in range(table.source.rowCount())]


def config(rig):
    return ConfigFile(rig.home.config).load()


def saved_rows(ui, path):
    ui.click("Export as CSV")
    ui.choose_file(path)
    ui.wait(path.exists)
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


@pytest.fixture
def past(rig, open_window):
    """The window on a recorded session of 300 steps."""
    with JournalWriter(rig.home.journal) as journal:
        SyntheticSession(capabilities=200).write(journal, 300)
    ui = open_window()
    ui.select("synthetic")
    return ui


def test_with_no_session_both_pages_welcome(ui):
    for name in ("capabilities", "ledger"):
        assert "Welcome to Iris" in ui.text(ui.page(name))


def test_the_request_page_opens_on_a_session_with_no_cache_break(rig, open_window):
    with JournalWriter(rig.home.journal) as journal:
        SyntheticSession().write(journal, 1)
    ui = open_window()
    ui.select("synthetic")
    page = ui.page("request")
    ui.wait(lambda: page.to_break.isVisible())
    assert "cacheBreak" not in ui.state.timeline.marks and not page.to_break.isEnabled()


def test_a_live_capability_is_explained_revealed_pinned_and_denied(rig, ui, tmp_path):
    tools = [{"name": name, "description": MARKUP} for name in ("polish", "buff")]
    ui.meanwhile(rig.start, rig.mcp_server("shop", tools))
    chat = ui.meanwhile(rig.chat)
    ui.meanwhile(chat.say, "Hello")
    ui.select(chat.id)
    page = ui.page("capabilities")
    page.query.setText("shop")
    ui.wait(lambda: cells(page.table, 0) == ["buff", "polish"])
    page.table.selectRow(1)
    ui.wait(lambda: "never searched for" in ui.text(page))
    assert page.detail.description.toPlainText() == MARKUP
    assert '"type": "object"' in page.detail.schema.toPlainText()
    assert "&lt;b&gt;" in page.table.source.index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
    assert {label.textFormat() for label in ui.shown(QLabel, page)} == {Qt.TextFormat.PlainText}
    assert [row["description"] for row in saved_rows(ui, tmp_path / "table.csv")] == [f"'{MARKUP}"] * 2

    ui.click("Reveal now")
    ui.wait(lambda: any("at its next step" in notice for notice in ui.notices))
    assert "mcp__shop__polish" in ui.meanwhile(chat.say, "Go on")[0].tool_names
    ui.wait(lambda: "Visible since step 2: you revealed it" in ui.text(page))
    assert cells(page.table, 1) == ["Visible", "Hidden"]
    page.step.setValue(1)
    ui.wait(lambda: cells(page.table, 1) == ["Hidden", "Hidden"])
    ui.click("Latest")

    ui.state.select_capability("mcp:shop/buff")
    ui.wait(lambda: page.detail.name.text() == "mcp:shop/buff")
    ui.click("Pin")
    ui.named("Unpin")
    assert "mcp__shop__buff" in ui.meanwhile(chat.say, "Go on")[0].tool_names
    ui.click("Unpin")
    ui.named("Pin")
    assert config(rig).iris.pinned == ()

    next(a for a in ui.named("More actions").menu().actions() if a.text() == "Deny…").trigger()
    dialog = ui.dialog()
    ui.wait(dialog.ok.isEnabled)
    assert not config(rig).capabilities.layer("standard")
    dialog.ok.click()
    ui.wait(lambda: any("in the running session too" in notice for notice in ui.notices))
    assert "mcp__shop__buff" not in ui.meanwhile(chat.say, "Go on")[0].tool_names
    ui.wait(lambda: "is denied by the Profile of standard mode" in ui.text(page))
    ui.click("Allow…")
    dialog = ui.dialog()
    ui.wait(dialog.ok.isEnabled)
    dialog.ok.click()
    ui.wait(lambda: any("New sessions may use" in notice for notice in ui.notices))

    page.query.setText("cordis_inspect_list")
    page.query.returnPressed.emit()
    ui.wait(lambda: "Not in this mode" in ui.text(page))


def test_the_table_sorts_and_filters_and_searches_as_the_model(past):
    page = past.page("capabilities")
    assert len(cells(page.table, 0)) == 200
    page.table.sortByColumn(4, Qt.SortOrder.DescendingOrder)
    calls = [int(cell) for cell in cells(page.table, 4)]
    assert calls == sorted(calls, reverse=True) and calls[0] > 0
    page.states.set_value("VISIBLE")
    page.states.chosen.emit("VISIBLE")
    assert len(cells(page.table, 0)) == past.state.timeline.steps.visible[-1]

    past.click("Search as the model")
    page.query.setText("merge invoice")
    found = past.wait(lambda: cells(page.preview.table, 1))
    reasons = cells(page.preview.table, 3)
    assert found[0].endswith("/merge_invoice") and reasons[0] != reasons[8] == "Too low to be returned."
    page.preview.table.selectRow(0)
    assert past.state.capability == found[0]
    page.query.setText("qqqzzz")
    past.wait(lambda: "list of families" in page.preview.table.empty)


def test_the_ledger_lists_steps_and_breaks_and_follows_the_prices(past, rig, tmp_path, qtbot):
    page = past.page("ledger")
    before = past.wait(lambda: page.ledger).totals().cost
    past.wait(lambda: "saved" in page.saving.value.text())
    assert cells(page.lists.steps, 0)[:2] == ["300", "299"]
    header = page.lists.steps.horizontalHeader()
    for _ in range(2):
        qtbot.mouseClick(
            header.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(header.sectionPosition(1) + 20, 9)
        )
    assert cells(page.lists.steps, 0)[0] == "250"
    assert len(saved_rows(past, tmp_path / "ledger.csv")) == 300
    qtbot.mouseClick(page.chart.viewport(), Qt.MouseButton.LeftButton)
    assert 100 < past.state.step < 200
    past.click("Cache breaks")
    assert cells(page.lists.breaks, 1) == ["The conversation was compacted."]
    page.lists.breaks.selectRow(0)
    assert past.state.step == 250
    assert b"Native (estimate)" in past.run(page.chart.picture(tmp_path / "chart.svg"))

    past.click("Prices…")
    past.fill(Not_in_the_cache="0.6", Read_from_the_cache="0.012", Output="2.4")
    past.wait(lambda: page.ledger.totals().cost == pytest.approx(2 * before))
    assert list(config(rig).iris.prices) == ["deepseek-flash"]
    past.click("Prices…")
    past.fill(Not_in_the_cache="0.3", Read_from_the_cache="0.006", Output="1.2")
    past.wait(lambda: page.ledger.totals().cost == before)
    assert config(rig).iris.prices == {}


def test_a_model_with_no_price_costs_an_unknown_amount_until_it_has_one(rig, open_window):
    with JournalWriter(rig.home.journal) as journal:
        SyntheticSession().write(journal, 1)
        journal.query("UPDATE steps SET model = 'local', extra = 0")
    ui = open_window()
    ui.select("synthetic")
    page = ui.page("ledger")
    ui.wait(lambda: "No price is set for local" in ui.text(page))
    assert (page.cost.value.text(), page.saving.value.text(), cells(page.lists.steps, 5)) == ("–", "–", ["–"])
    ui.click("Prices…")
    dialog = ui.fill(Not_in_the_cache="1")
    ui.wait(lambda: "Read from the cache cannot be empty." in ui.text(dialog))
    ui.screenshot("ledger-prices", dialog)
    assert dialog.height() == dialog.heightForWidth(dialog.width())
    ui.fill(Read_from_the_cache="0", Output="0")
    ui.wait(lambda: page.cost.value.text().startswith("$"))
    ui.screenshot("ledger-one-step")


def test_advice_is_applied_on_a_click(rig, ui):
    ui.meanwhile(rig.start)
    for _ in range(2):
        chat = ui.meanwhile(rig.chat)
        ui.meanwhile(chat.say, "Hello", activate("tool:list_agents"), Call("list_agents"))
        ui.meanwhile(recorded, rig, chat)
    ui.select(chat.id)
    page = ui.page("ledger")
    ui.click("Advice")
    ui.wait(lambda: "Pin tool:list_agents" in ui.text(page))
    assert config(rig).iris.pinned == ()
    ui.click("Pin")
    ui.wait(lambda: "Nothing to advise" in ui.text(page))
    chat = ui.meanwhile(rig.chat)
    assert "list_agents" in ui.meanwhile(chat.say, "Hello")[0].tool_names


@pytest.mark.parametrize("name", ["capabilities", "ledger"])
def test_the_pages_fit_a_small_window_in_both_languages(past, name):
    past.state.select_capability("tool:bash")
    for language, theme in (("zh_CN", "dark"), ("en", "light")):
        past.look(language, theme)
        page = past.page(name)
        past.wait(lambda page=page: page.ledger if name == "ledger" else page.detail.answer.text())
        past.screenshot(f"{name}-{language}")
        least = page.minimumSizeHint()
        assert least.width() <= 960 and least.height() <= 480
