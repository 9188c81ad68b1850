import io
import json

import pytest

from iris_core.base.home import Home
from iris_core.catalog import texts
from iris_core.journal.rows import SessionRow
from iris_core.journal.writer import Batch, JournalWriter
from iris_core.protocol.events import Availability, CatalogChanged
from iris_desktop.cli import main

ENTRIES = [
    {
        "id": "Sky #1",
        "server": "sky",
        "name": "forecast",
        "description": "Weather by city",
        "input_schema": {},
    },
    {"id": 2, "name": "write_file", "description": "写入 a file", "server": None},
    *({"id": word, "description": f"Open the {word}"} for word in ("issue", "repository", "page", "plane")),
]
LINES = "".join(json.dumps(entry, ensure_ascii=False) + "\n" for entry in ENTRIES)


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*arguments, stdin="", status=0):
        monkeypatch.setattr("sys.stdin", io.StringIO(stdin))
        assert main(list(map(str, arguments))) == status
        output = capsys.readouterr()
        return output.err if status else output.out

    return run


@pytest.fixture
def file(tmp_path):
    (tmp_path / "catalog.jsonl").write_text(LINES, encoding="utf-8")
    return tmp_path / "catalog.jsonl"


def ids(line):
    return [result["id"] for result in json.loads(line)["results"]]


def test_every_line_gets_one_answer(run, file):
    queries = ["weather", "", "x" * 100_000, "zebra", "写入"]
    lines = run("search", "--catalog", file, "--json", "-", stdin="\r\n".join(queries)).splitlines()
    assert list(map(ids, lines)) == [["Sky #1"], [], [], [], ["2"]]
    _, empty, huge, miss, _ = map(json.loads, lines)
    assert "empty" in empty["error"]
    assert "4000 characters" in huge["error"]
    assert miss["families"] == ["sky"]


def test_why_names_the_correction_and_the_field(run, file):
    assert "waether → weather (typo) in summary" in run("search", "--catalog", file, "--why", "waether")


@pytest.mark.parametrize(
    "content",
    ["\ufeff" + LINES.replace("\n", "\r\n\r\n"), json.dumps(ENTRIES, indent=2)],
    ids=["windows", "array"],
)
def test_other_forms_of_a_catalog(run, file, content):
    file.write_bytes(content.encode())
    assert ids(run("search", "--catalog", file, "--json", "weather")) == ["Sky #1"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\n", "has no entries"),
        (b'{"id": "a"}\n{"id": ', "line 2: not valid JSON"),
        (b'{"id": "a"}\n{"id": "a"}', "line 2: the id a is used twice"),
        (b'{"name": "a"}', "line 1: the field id"),
        (b'{"id": "a", "description": ["b"]}', "line 1: the field description"),
        (b'["a"]', "entry 1: expected a JSON object"),
        (b"[" * 100_000, "not valid JSON"),
        ('{"id": "a"}'.encode("utf-16"), "not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_catalog_is_refused_with_its_cause(run, file, content, cause):
    file.write_bytes(content)
    assert cause in run("search", "--catalog", file, "weather", status=1)


def test_a_missing_catalog_query_or_session_is_named(run, tmp_path):
    assert "Cannot read" in run("search", "--catalog", tmp_path / "none", "x", status=1)
    assert "query is empty" in run("search", " ", status=1)
    assert "--catalog FILE" in run("search", "x", status=1)
    assert "has no session s" in run("search", "--session", "s", "x", status=1)


def test_the_latest_session_is_searched_under_its_ceiling(run, catalog):
    stored = {texts.hash_of(text): lambda text=text: text for text in map(texts.encode, catalog)}
    with JournalWriter(Home.locate().journal) as journal:
        for time, (name, denied) in enumerate(
            {"old": {}, "new": {"mcp:github/create_issue": "global"}}.items()
        ):
            row = SessionRow(name, "web", None, None, None, "", "", False, time, time, 0, "")
            events = [CatalogChanged(added=tuple(stored)), Availability(denied=denied)]
            journal.write(row, Batch(events=events, texts=stored))
    assert "mcp:github/create_issue" in ids(run("search", "--json", "--session", "old", "create_issue"))
    latest = ids(run("search", "--json", "create_issue"))
    assert latest[0] == "mcp:gitlab/create_issue"
    assert "mcp:github/create_issue" not in latest


def test_semantic_search_follows_the_setting(run, file, model):
    search = ("search", "--catalog", file, "--json", "umbrella")
    run("semantic", "enable", "--model", model)
    status = json.loads(run("semantic", "status", "--json"))
    assert status == {"enabled": True, "model": str(model), "downloaded": True}
    assert ids(run(*search))[0] == "Sky #1"
    assert ids(run(*search, "--lexical")) == []
    run("semantic", "disable")
    assert ids(run(*search)) == []


def test_a_model_that_cannot_run_is_not_enabled(run, tmp_path):
    assert "needs tokenizer.json" in run("semantic", "enable", "--model", tmp_path, status=1)
    assert not json.loads(run("semantic", "status", "--json"))["enabled"]


def test_bench_counts_hits_and_unanswerable_queries(run, file, tmp_path):
    queries = tmp_path / "queries.jsonl"
    labelled = [("weather", ["Sky #1"]), ("write_file", [2]), ("zebra", "Sky #1"), ("weather", ["gone"])]
    queries.write_text("\n".join(json.dumps({"query": q, "relevant": r}) for q, r in labelled))
    bench = ("bench", "search", "--catalog", file, "--queries", queries)
    report = json.loads(run(*bench, "--size", 50, "--json"))
    assert {"queries": 4, "unanswerable": 1, "hit_at_1": 50, "mrr": 0.5}.items() <= report["quality"].items()
    assert report["speed"]["capabilities"] == 50
    queries.write_text('{"query": "weather", "relevant": ["gone"]}')
    assert "the first is gone" in run(*bench, status=1)
