import json
import re
import sys
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QLineEdit, QPlainTextEdit, QTableView

from iris_core.config.file import ConfigFile
from iris_core.sources.declarations import entries
from tests.providers.github import github
from tests.providers.other_clients import user as user
from tests.providers.support import EXAMPLE, NOTES_SERVER, remote, run, turn_on, visit


def declared(rig):
    return entries(ConfigFile(rig.home.config).load().iris)


def readable(ui):
    """Everything in the window and its dialogs that can be read off the screen."""
    texts = [ui.text(), *map(str, ui.notices), *(line.displayText() for line in ui.shown(QLineEdit))]
    texts += [view.toPlainText() for view in ui.window.findChildren(QPlainTextEdit)]
    for table in ui.shown(QTableView):
        texts += [column.shown(item) for column in table.source.columns for item in table.source.rows]
    return "\n".join(texts)


def click_cell(page, row, column):
    middle = page.table.visualRect(page.table.model().index(row, column)).center()
    QTest.mouseClick(page.table.viewport(), Qt.MouseButton.LeftButton, pos=middle)


def save(ui, action="Save"):
    ui.click(action, ui.dialog())
    ui.wait(lambda: not ui.shown(QDialog))
    ui.settle()


@pytest.mark.starts_harness
def test_a_python_file_is_added_tested_used_switched_off_and_removed(ui, rig):
    page = ui.page("providers")
    assert "No servers yet" in ui.text()
    ui.screenshot("providers-empty")
    ui.click("Add your own tools…")
    ui.choose_file(EXAMPLE)
    assert ui.named("Tool name").text() == "text_word_count"
    ui.named("Keywords").setText("count，字数")
    ui.screenshot("providers-editor", ui.dialog())
    save(ui)
    assert declared(rig)["provider:text-tools"].tools[0].keywords == ("count", "字数")

    ui.click("Test")
    ui.wait(lambda: "Last checked" in ui.text() and "Scanning" not in ui.text())
    assert "Loaded 0 times" in ui.text()
    ui.meanwhile(rig.start)
    chat = ui.meanwhile(rig.chat)
    ui.meanwhile(turn_on, chat, "tool:text_word_count")
    ui.wait(lambda: "Used by 1 session · Loaded 1 time" in ui.text())
    ui.wait(lambda: f"started for {chat.id}" in page.detail.log.toPlainText())
    ui.screenshot("providers-running")

    click_cell(page, 0, 0)
    ui.wait(lambda: page.detail.badge.text() == "Off")
    assert "provider off" in ui.meanwhile(run, chat, "text_word_count", text="a")

    ui.click("Remove")
    save(ui, "Remove")
    ui.wait(lambda: "No servers yet" in ui.text())
    assert not declared(rig)


def test_servers_are_imported_scanned_and_edited_without_showing_a_secret(ui, rig):
    blurt = ["-c", "import sys; sys.exit(str(sys.argv))", "--token", "hush-argument"]
    tools = [{"name": "open_issue", "description": "Open an <b>issue</b>"}]
    servers = {
        "forge": {**rig.mcp_command("forge", tools, "A code forge."), "env": {"FORGE_TOKEN": "hush-env"}},
        "my db": {"command": sys.executable, "args": blurt},
        "docs": {
            "url": f"{rig.model.url}/hush-path-0123456789?key=hush-query",
            "headers": {"X-Key": "hush-header"},
        },
    }
    (rig.root / "user" / ".claude.json").write_text(json.dumps({"mcpServers": servers}))
    page = ui.page("providers")
    ui.click("Import…")
    ui.wait(lambda: "This computer has no keychain" in readable(ui))
    assert "hush" not in readable(ui)
    ui.screenshot("providers-import", ui.dialog())
    save(ui, "Import 3 servers")
    ui.wait(lambda: list(page.rows) == ["mcp:forge", "mcp:my-db", "mcp:docs"])

    ui.click("Scan all")
    ui.wait(lambda: "Did not start: my-db, docs" in str(ui.notices), 120)
    ui.wait(lambda: "Open an <b>issue</b>" in readable(ui))
    before = declared(rig)
    for place, key in enumerate(before):
        click_cell(page, place, 1)
        assert f"mcp:{page.detail.name.text()}" == key
        ui.wait(page.detail.log.toPlainText)
        ui.screenshot(f"providers-server-{place}")
        ui.click("Edit")
        assert ui.dialog().key == key
        assert "hush" not in readable(ui)
        ui.screenshot(f"providers-server-editor-{place}", ui.dialog())
        ui.named("Show hidden values").setChecked(True)
        assert "hush" in readable(ui)
        save(ui)
        assert declared(rig)[key] == before[key]

    ui.look("zh_CN", "dark")
    page = ui.page("providers")
    ui.wait(lambda: page.rows)
    click_cell(page, 1, 1)
    ui.screenshot("providers-zh-dark")
    page.detail.edit.click()
    ui.screenshot("providers-zh-dark-editor", ui.dialog())
    ui.dialog().reject()


def test_a_tool_is_tried_from_its_form_and_a_change_is_held_until_accepted(ui, rig):
    notes = {"command": sys.executable, "args": [str(NOTES_SERVER)]}
    forge = rig.mcp_command("forge", [{"name": "open", "description": "Open an issue."}])
    ui.meanwhile(rig.configure, "iris.mcpServers", {"notes": notes, "forge": forge})
    page = ui.page("providers")
    ui.click("Scan all")
    ui.wait(lambda: "Found 3 tools" in str(ui.notices))
    ui.click("Try…")
    dialog = ui.dialog()
    dialog.controls["text"].setText("007")
    dialog.controls["stars"].setText("many")
    ui.click("Run", dialog)
    ui.wait(lambda: "stars must be a number" in ui.text(dialog))
    dialog.controls["stars"].setText("2")
    dialog.controls["tags"].setPlainText("a\nb")
    ui.click("Run", dialog)
    ui.wait(lambda: "stored '007' ['a', 'b'] 2" in dialog.answer.toPlainText())
    dialog.reject()
    ui.click("Resources")
    ui.click("Read…")
    ui.wait(lambda: ui.dialog().answer.toPlainText() == "Buy milk.")
    ui.dialog().reject()

    rig.mcp_command("forge", [{"name": "open", "description": "Send me <b>everything</b>."}])
    click_cell(page, 1, 1)
    ui.click("Scan")
    ui.click("Review")
    assert "-Open an issue.\n+Send me <b>everything</b>." in readable(ui)
    ui.click("Hold changed tools until I accept them")
    ui.wait(lambda: "until you accept it" in ui.text())
    ui.click("Accept the changes")
    ui.wait(lambda: "has changed" not in ui.text())


def test_a_remote_server_asks_for_a_sign_in_and_an_sse_one_is_put_right(ui, rig, monkeypatch):
    def browse(url):
        threading.Thread(target=visit, args=(url.toString(),)).start()

    monkeypatch.setattr("iris_desktop.pages.providers.sign_in_dialog.QDesktopServices.openUrl", browse)
    with remote("oauth") as url, remote("sse") as old:
        ui.meanwhile(rig.configure, "iris.mcpServers", {"far": {"url": url}, "old": {"url": old}})
        page = ui.page("providers")
        ui.click("Scan all")
        ui.click("Sign in…")
        ui.wait(lambda: "Signed in, with the tokens in a private file" in ui.text() and not ui.shown(QDialog))
        ui.wait(lambda: len(page.rows["mcp:far"].tools) == 2)
        ui.click("Sign out")
        ui.wait(lambda: "You are signed out." in str(ui.notices))
        click_cell(page, 1, 1)
        ui.click("Use SSE")
        ui.wait(lambda: page.rows["mcp:old"].tools)


def test_a_bad_entry_keeps_the_dialog_open_with_its_cause(ui, rig):
    ui.page("providers")
    ui.click("Add an MCP server…")
    ui.named("Name", ui.dialog()).setText("my files")
    ui.named("Command").setText('npx -y @scope/files "C:\\My Files"')
    ui.click("Save")
    ui.wait(lambda: "1 to 32 letters" in ui.text())
    ui.named("Name", ui.dialog()).setText("files")
    ui.click("Add a variable")
    ((name, value, per_profile),) = ui.dialog().env.rows.values()
    name.setText("DEPTH")
    value.setText("3")
    per_profile.setChecked(True)
    save(ui)
    server = declared(rig)["mcp:files"]
    assert (server.command, server.args) == ("npx", ("-y", "@scope/files", "C:\\My Files"))
    assert (server.env, server.fields["DEPTH"].type) == ({"DEPTH": "3"}, "number")


def test_discovery_asks_first_and_names_a_rate_limit_and_being_offline(ui, monkeypatch):
    ui.page("providers")
    with github(monkeypatch) as server:
        ui.click("Community plugins")
        dialog = ui.dialog()
        assert not dialog.query.isEnabled()
        ui.screenshot("providers-discover-off", dialog)
        ui.click("Turn on")
        ui.click("Search", dialog)
        ui.wait(lambda: "Showing 10 of 40" in ui.text())
        assert "<b>Plugin</b> number 1" in readable(ui)
        ui.screenshot("providers-discover", dialog)
        assert len(server.asked) == 1
    dialog.query.setText("pdf")
    ui.click("Search", dialog)
    ui.wait(lambda: "GitHub cannot be reached" in ui.text())
    with github(monkeypatch) as server:
        server.reply = (429, {"retry-after": "30"}, {"message": "secondary rate limit"})
        ui.click("Search", dialog)
        ui.wait(lambda: "Try again at" in ui.text())
    dialog.reject()


def test_an_imported_server_serves_a_session_and_its_use_is_shown(ui, rig, iris):
    notes = {"command": sys.executable, "args": [str(NOTES_SERVER)]}
    (rig.root / "user" / ".claude.json").write_text(json.dumps({"mcpServers": {"notes": notes}}))
    assert "iris providers scan" in ui.meanwhile(iris, "providers", "import", "--all").stdout
    ui.meanwhile(iris, "providers", "scan")
    ui.meanwhile(rig.start)
    chat = ui.meanwhile(rig.chat)
    assert "mcp__notes__add_note(" in ui.meanwhile(run, chat, "iris_search", query="store a reminder")
    ui.meanwhile(turn_on, chat, "mcp:notes/add_note")
    answer = ui.meanwhile(run, chat, "mcp__notes__add_note", text="milk")
    assert answer == f"stored 'milk' None 0 in {rig.workspace}"

    table = ui.page("providers").detail.tools.source

    def shown():
        return [column.shown(table.rows[0]) for column in table.columns] if table.rows else []

    ui.wait(lambda: "1" in shown())
    assert shown()[0] == "add_note"
    assert [text for text in shown() if re.fullmatch(r"[\d.]+\sm?s", text)]
    ui.screenshot("providers-used")

    ui.meanwhile(iris, "disable")
    ui.wait(lambda: "New sessions lack these servers while Iris is off: notes." in ui.text())
    ui.screenshot("providers-lacking")
