"""Files as releases wrote them. Every later release must open them whole, so they never change."""

import hashlib
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from iris_core.base.home import Home
from iris_core.bridge.recorder import Progress
from iris_core.config.file import ConfigFile
from iris_core.config.project_file import ProjectFile
from iris_core.disclosure.aperture import Aperture
from iris_core.insight.archive import import_session
from iris_core.insight.calls import CallList
from iris_core.insight.timeline import Timeline
from iris_core.journal.writer import JournalWriter
from iris_core.operations import contents
from iris_core.protocol.contents import RESULT
from iris_core.sources.generations import Generations

SAMPLES = Path(__file__).parents[1] / "formats"


def restore(sample, path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript((SAMPLES / sample).read_text(encoding="utf-8"))


def test_config_version_1():
    config = ConfigFile(SAMPLES / "config-v1.yaml").load()
    settings = config.iris
    assert (settings.policy, settings.cards.total_chars, settings.retention.days) == ("adaptive", 1500, 90)
    assert settings.packs["deploy"].keywords == ("release", "发布")
    assert settings.providers[0].capabilities[0].ptc_compatible
    assert settings.mcp_servers["github"].env == {"GITHUB_TOKEN": "${GITHUB_TOKEN}"}
    assert settings.prices["deepseek-flash"].cache_read == 0.02
    assert config.capabilities.everywhere["tool:web_fetch"].selected is False
    assert config.capabilities.profiles["standard"]["mcp:github"].members == ("create_issue",)


def test_journal_version_1(tmp_path):
    restore("journal-v1.sql", tmp_path / "journal")
    with JournalWriter(tmp_path / "journal") as journal:
        main, child = journal.sessions()
        assert (main.title, child.parent, child.steps) == ("Fix the login bug", main.id, 4)
        parts = (journal.steps, journal.calls, journal.events, journal.catalog)
        assert [len(part(main.id)) for part in parts] == [27, 22, 40, 208]
        assert main.failures == sum(call.failed for call in journal.calls(main.id)) > 0
        listed = CallList.read(journal, main.id)
        calls = [listed.call(place) for place in listed.in_time]
        assert {call.session for call in calls} == {main.id, child.id}
        assert all(call.started >= main.started and call.seconds is None for call in calls)
        aperture, progress = journal.saved(main.id)
        assert Aperture.model_validate_json(aperture).active["tool:grep"] == "recovery"
        assert Progress.model_validate_json(progress).last == journal.steps(main.id)[-1]
        assert [row.id for row in Timeline.load(journal, main.id).subagents] == [child.id]


def test_a_sessions_denials_version_1(tmp_path):
    home = Home.at(tmp_path)
    (home.ceilings / "sessions").mkdir(parents=True)
    name = f"{hashlib.sha256(b'old').hexdigest()}.json"
    shutil.copy(SAMPLES / "binding-v1.json", home.ceilings / "sessions" / name)
    generation = Generations(home).bind("old", "standard", None, settle=True)
    assert generation.ceiling.denied == {"mcp:database/delete_table": "global"}


def test_journal_and_export_version_2_and_contents_version_1(tmp_path):
    home = Home.at(tmp_path)
    restore("journal-v2.sql", home.journal)
    restore("contents-v1.sql", home.contents)
    with JournalWriter(home.journal) as journal:
        [row] = journal.sessions()
        assert (row.title, row.project, row.steps) == ("Count the orders", "/projects/shop", 3)
        imported = import_session(journal, SAMPLES / "export-v2.iris.json")
        for session in (row.id, imported):
            step, call = journal.steps(session)[0], journal.calls(session)[0]
            assert (step.provider, step.context_window, step.input_tokens) == ("deepseek-official", 1e6, 462)
            assert (call.seconds, call.result_size, call.exit_code) == (0.351, 41, 0)
            assert len(journal.events(session)) == 9
    key = row.id, RESULT + call.call_id
    assert contents.texts(home, [key])[key].startswith("订单 42")
    assert contents.read_request(home, row.id, step).parts[4].start == "How many orders?"


def test_a_projects_file_version_1(tmp_path):
    shutil.copy(SAMPLES / "project-v1.yaml", tmp_path / ".iris.yaml")
    config = ProjectFile(Home.at(tmp_path / "iris"), tmp_path.resolve()).load()
    assert config.iris.pinned == ("tool:web_search",)
    assert config.iris.mcp_servers["stock"].env == {"STOCK_KEY": "${STOCK_KEY}"}
    assert config.capabilities.everywhere["tool:web_fetch"].selected is False
