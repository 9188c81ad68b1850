import csv
import io
import json
from pathlib import Path

import pytest

from iris_core.base.errors import InputError, JournalError
from iris_core.catalog.texts import hash_of
from iris_core.insight import archive, tables
from iris_core.insight.ledger import Ledger
from iris_core.insight.pricing import Pricing
from iris_core.insight.sessions import delete_session
from iris_core.insight.step_detail import step_detail
from iris_core.insight.timeline import Timeline
from iris_core.insight.why import why

SAMPLE = Path(__file__).parents[1] / "formats" / "export-v1.iris.json"


def contents(journal):
    return [journal.query(f"SELECT * FROM {table}") for table in ("sessions", "steps", "events", "texts")]


def details(timeline):
    return [step_detail(timeline, step) for step in timeline.steps.step.tolist()]


def test_an_export_opens_in_another_iris_with_its_subagents(story, journal, tmp_path):
    path = tmp_path / "会话.iris.json"
    path.write_bytes(archive.archive_of(story.journal, story.main.session.id))
    assert "private" not in path.read_text("utf-8")
    opened = Timeline.load(journal, archive.import_session(journal, path))
    assert opened.session.imported and opened.events == story.main.events
    assert details(opened) == details(story.main)
    assert Ledger.of(opened, Pricing()).totals() == Ledger.of(story.main, Pricing()).totals()
    [child], [original] = opened.subagents, story.main.subagents
    assert details(Timeline.load(journal, child.id)) == details(Timeline.load(story.journal, original.id))
    assert delete_session(journal, opened.session.id) == [opened.session.id, child.id]
    assert contents(journal) == [[], [], [], []]


def test_an_import_touches_no_local_session_and_happens_once(story, copied, tmp_path):
    path, before = tmp_path / "main.iris.json", contents(copied)
    path.write_bytes(archive.archive_of(copied, story.main.session.id))
    session = archive.import_session(copied, path)
    after = contents(copied)
    assert archive.import_session(copied, path) == session and contents(copied) == after
    delete_session(copied, session)
    assert contents(copied) == before


def test_a_running_session_is_not_deleted(story, copied):
    with pytest.raises(InputError, match="is open in a harness"):
        delete_session(copied, story.main.session.id, live={story.main.subagents[0].id})
    assert copied.session(story.main.session.id)


def test_the_first_format_opens_whole(journal):
    timeline = Timeline.load(journal, archive.import_session(journal, SAMPLE))
    written = json.loads(SAMPLE.read_bytes())
    again = json.loads(archive.archive_of(journal, timeline.session.id))
    assert again["texts"] == written["texts"]
    for old, new in zip(written["sessions"], again["sessions"], strict=True):
        for rows in ("steps", "calls"):
            assert all(a == b[: len(a)] for a, b in zip(old[rows], new[rows], strict=True))
        assert all(a.items() <= b.items() for a, b in zip(old["events"], new["events"], strict=True))
    assert len(timeline.subagents) == 1 and Ledger.of(timeline, Pricing()).totals().saving > 0
    assert why(timeline, "grep", timeline.last).reason == "visible"


def restock(document, text):
    document["texts"][hash_of(text)] = text
    document["sessions"][-1]["events"].append({"kind": "catalog", "added": [hash_of(text)]})


def forge(document):
    name = next(name for name, text in document["texts"].items() if '"tool:bash"' in text)
    document["texts"][name] = document["texts"][name].replace("bash", "forged")


def first_step(document):
    return document["sessions"][-1]["steps"][0]


DAMAGE = {
    "newer Iris": lambda d: d.update(version=archive.VERSION + 1, sessions="of another shape"),
    "version is unknown": lambda d: d.update(version=0),
    "format": lambda d: d.update(format="other"),
    "does not match its hash": forge,
    "text is missing": lambda d: d["texts"].popitem(),
    "at least 1 item": lambda d: d.update(sessions=[]),
    "form a tree": lambda d: d["sessions"][1].update(parent=d["sessions"][1]["id"]),
    "do not form": lambda d: d["sessions"].append(d["sessions"][1]),
    "out of order": lambda d: d["sessions"][0]["steps"].reverse(),
    "steps.0.7": lambda d: first_step(d).__setitem__(7, -1),
    "steps.0.8": lambda d: first_step(d).__setitem__(8, 2**70),
    "steps.0.9": lambda d: first_step(d).__setitem__(9, "1"),
    "steps.0.1": lambda d: first_step(d).__setitem__(1, float("nan")),
    "out of range": lambda d: d["sessions"][0]["events"][0].update(step=2**70),
    "events.0": lambda d: d["sessions"][0]["events"][0].update(kind="novel"),
    "kind": lambda d: restock(d, '{"id":"tool:x","kind":"other","name":"x"}'),
    "stored form": lambda d: restock(d, '{"id":"tool:x","kind":"tool","name":"x"}'),
    "Extra inputs": lambda d: d["sessions"][0].update(aperture="{}"),
}


@pytest.mark.parametrize("words", DAMAGE)
def test_a_damaged_file_is_refused_whole(journal, tmp_path, words):
    document, path = json.loads(SAMPLE.read_bytes()), tmp_path / "file"
    DAMAGE[words](document)
    path.write_text(json.dumps(document))
    with pytest.raises(InputError, match=words):
        archive.import_session(journal, path)
    assert contents(journal) == [[], [], [], []]


@pytest.mark.parametrize(
    "content", [b"", b"\xff\x00", b"[" * 100_000, b'{"format":"iris-session","version":1'], ids=len
)
def test_other_files_are_refused(journal, tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(InputError, match="is not a session that Iris exported"):
        archive.import_session(journal, tmp_path / "file")


@pytest.mark.parametrize(("limit", "words"), [("MAX_BYTES", "larger"), ("MAX_STATE_CHANGES", "too often")])
def test_limits(journal, monkeypatch, limit, words):
    monkeypatch.setattr(archive, limit, 10)
    with pytest.raises(InputError, match=words):
        archive.import_session(journal, SAMPLE)


def test_an_import_that_the_journal_refuses_halfway_leaves_nothing(journal):
    refusal = "SELECT raise(ABORT, 'disk full')"
    journal.query(
        f"CREATE TRIGGER full BEFORE INSERT ON sessions WHEN new.parent NOT NULL BEGIN {refusal}; END"
    )
    with pytest.raises(JournalError, match="disk full"):
        archive.import_session(journal, SAMPLE)
    assert contents(journal) == [[], [], [], []]


def test_a_cell_that_could_be_a_formula_exports_as_text(story):
    cells = ["=1+1", "+1", "-x", "@a", " =1", "\t1", "＝1", "a=b", 'a,"b"\nc', -1.5, None]
    _, row = csv.reader(io.StringIO(tables.csv_text(tables.Table(["h"], [cells]))))
    assert row == [*(f"'{cell}" for cell in cells[:7]), "a=b", 'a,"b"\nc', "-1.5", ""]
    rows = csv.DictReader(io.StringIO(tables.csv_text(tables.capabilities_table(story.main, 1))))
    assert next(r for r in rows if r["id"] == "mcp:shop/sheet")["description"].startswith("'=HYPERLINK")
