"""A home as release 0.1.0 left it, used through today's commands and a real harness."""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing

from iris_core.disclosure.aperture import Aperture
from iris_core.journal.writer import JournalWriter
from iris_core.rig.replies import Call
from iris_desktop.state.preferences import Preferences
from tests.formats.test_formats import SAMPLES


def test_everything_in_a_home_of_version_1_is_found(rig, iris):
    # The harness's log of a session is the harness's own, so a plain one writes it here.
    tools = [{"name": "delete_table"}, {"name": "query"}]
    plain = rig.start(rig.mcp_server("database", tools), iris=False)
    (before := rig.chat()).say("Hello")
    plain.close()

    home = rig.home
    shutil.copytree(SAMPLES / "home-v1", home.data, dirs_exist_ok=True)
    # The sample's sessions are older than its retention by now.
    config = (SAMPLES / "config-v1.yaml").read_bytes().replace(b"days: 90", b"days: 0")
    home.config.write_bytes(config)
    (bindings := home.ceilings / "sessions").mkdir(parents=True)
    shutil.copy(
        SAMPLES / "binding-v1.json", bindings / f"{hashlib.sha256(before.id.encode()).hexdigest()}.json"
    )
    with closing(sqlite3.connect(home.journal)) as database, database:
        database.executescript((SAMPLES / "journal-v1.sql").read_text(encoding="utf-8"))
        [(old,)] = database.execute("SELECT id FROM sessions WHERE parent IS NULL")
        database.execute("UPDATE sessions SET id = ? WHERE id = ?", (before.id, old))
        database.execute("UPDATE sessions SET parent = ? WHERE parent = ?", (before.id, old))

    def shown(*command):
        return json.loads(iris(*command, "--json").stdout)

    assert len(shown("sessions", "calls", before.id)["calls"]) >= 22
    assert shown("spend")["totals"]["cost"] > 0
    github = shown("providers", "show", "github")
    assert "ENOENT" in github["lastError"] and "Create issue" in json.dumps(github)
    assert "tool:web_fetch" in iris("profile", "undo").stdout
    preferences = Preferences(home.data / "window.ini")
    assert [preferences.get(key, "") for key in ("language", "theme", "page")] == ["zh_CN", "dark", "ledger"]

    with JournalWriter(home.journal) as journal:
        active = Aperture.model_validate_json(journal.saved(before.id)[0]).active
    rig.start(rig.mcp_server("database", tools))
    chat = rig.chat(resume=before.id)
    first, denied = chat.say("Go on", Call("mcp__database__delete_table"))
    assert "tool:grep" in active and "grep" in first.tool_names
    assert "iris_search" in first.tool_names and "workflow" not in first.tool_names
    assert "does not allow" in denied.result
