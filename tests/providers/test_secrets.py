"""A secret is in nothing that Iris stores or prints, apart from the config that it was written into."""

import io
import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from iris_core.base.errors import JournalError
from iris_core.base.files import write_atomically
from iris_core.base.home import Home
from iris_core.base.scrub import Scrubber
from iris_core.catalog import texts
from iris_core.config.file import ConfigFile
from iris_core.config.providers import McpServer
from iris_core.config.references import Resolver
from iris_core.config.watch import WatchedConfig
from iris_core.journal.reader import JournalReader
from iris_core.providers import editing
from iris_core.providers.keys import literal_keys, with_keys_stored
from iris_core.sources import records
from iris_core.sources.captures import Captures
from iris_core.sources.stored_secrets import scrub_stored
from iris_desktop.cli import main

OLD_JOURNAL = Path(__file__).parents[1] / "formats" / "journal-v1.sql"
DB = McpServer(command="db", args=("--config", '{"apiKey":"swordfish"}'), env={"URL": "${DB_URL}"})


@pytest.fixture
def home():
    return Home.locate()


def holders(home, secret):
    return sorted(p.name for p in home.data.rglob("*") if p.is_file() and secret.encode() in p.read_bytes())


def plant(home, leak):
    """Leaves `leak` wherever Iris 0.1.0 did: in a tool's text, a search, a deleted row, a scan, the logs."""
    home.data.mkdir(exist_ok=True)
    database = sqlite3.connect(home.journal, isolation_level=None)
    sql = OLD_JOURNAL.read_text(encoding="utf-8")
    database.executescript(f"PRAGMA journal_mode = WAL; PRAGMA secure_delete = OFF; {sql}")
    stored = dict(database.execute("SELECT hash, body FROM texts"))
    old = next(name for name, text in stored.items() if '"id":"tool:bash"' in text)
    changed = {old: stored[old].replace('"description":"', f'"description":"{leak} ', 1)}
    changed |= {n: t.replace(old, texts.hash_of(changed[old])) for n, t in stored.items() if old in t}
    for name, text in changed.items():
        database.execute(
            "UPDATE texts SET hash = ?, body = ? WHERE hash = ?", (texts.hash_of(text), text, name)
        )
        database.execute("UPDATE events SET body = replace(body, ?, ?)", (name, texts.hash_of(text)))
    database.execute("UPDATE events SET body = json_set(body, '$.query', ?) WHERE kind = 'searched'", (leak,))
    database.execute("INSERT INTO texts VALUES ('gone', ?)", (leak * 1000,))
    database.execute("DELETE FROM texts WHERE hash = 'gone'")
    scan = records.Scan(fingerprint=records.fingerprint(DB), time=1, output=leak)
    records.write_scan("mcp:db", scan, home)
    for log in (records.log_path("mcp:db", home), home.log):
        write_atomically(log, f"it said {leak}\n")
    return database


def test_what_an_earlier_release_stored_is_scrubbed_by_the_first_command(home, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("DB_URL", "mysql://app:letmein@db/shop")
    editing.add(home, {"mcp:db": DB})
    # While its connection is open, the write-ahead log stays.
    with closing(plant(home, "swordfish letmein")):
        assert "journal.sqlite3-wal" in holders(home, "letmein")
        assert main(["export", "-o", str(tmp_path / "out.json")]) == 0
        assert holders(home, "swordfish") == ["config.yaml", "last-good-config.yaml"]
        assert holders(home, "letmein") == []
    with JournalReader(home.journal) as journal:
        assert all(
            texts.hash_of(body) == name for name, body in journal.query("SELECT hash, body FROM texts")
        )
        catalog = journal.catalog(journal.sessions()[0].id)
    assert (len(catalog), catalog["tool:bash"].description[:8]) == (208, "••• ••• ")
    assert records.read_scan("mcp:db", DB, home).output == "••• •••"
    assert main(["sessions", "import", str(tmp_path / "out.json")]) == 0
    assert main(["sessions", "import", "swordfish.json"]) == 1
    assert "swordfish" not in "".join(capsys.readouterr())


def test_a_command_rebuilds_no_journal_that_a_bridge_is_only_searching(home):
    plant(home, "letmein").close()
    scrub_stored(home, Scrubber())
    written, statuses = home.journal.stat().st_mtime_ns, []
    scrub_stored(home, Scrubber(), stop=lambda: statuses.append(main(["sessions", "list"])))
    assert (set(statuses), home.journal.stat().st_mtime_ns) == ({0}, written)


def test_a_rebuild_that_failed_is_made_up_for_by_the_next_command(home, monkeypatch):
    monkeypatch.setattr("iris_core.journal.database._BUSY_SECONDS", 0)
    with closing(plant(home, "letmein")) as reader:
        scrub_stored(home, Scrubber())
        reader.executescript("BEGIN; SELECT * FROM texts")
        with pytest.raises(JournalError, match="another program"):
            scrub_stored(home, Scrubber(["letmein"]))
        reader.rollback()
        assert "journal.sqlite3" in holders(home, "letmein")
        assert main(["sessions", "list"]) == 0
        assert holders(home, "letmein") == []


def test_a_password_that_is_a_common_word_breaks_no_record(home):
    with closing(plant(home, "bash")):
        scrub_stored(home, Scrubber(["bash", "model", "catalog"]))
    with JournalReader(home.journal) as journal:
        session = journal.sessions()[0].id
        bash, happened = journal.catalog(session)["tool:bash"], journal.events(session)
    assert (bash.name, bash.description[:3], len(happened)) == ("bash", "•••", 40)
    schema = {"required": ["user"], "properties": {"user": {"type": "string", "default": "user"}}}
    clean = {"required": ["user"], "properties": {"user": {"type": "string", "default": "•••"}}}
    assert Scrubber(["user", "string"]).definition(schema) == clean


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
def test_a_config_that_gains_a_secret_becomes_private(home):
    write_atomically(home.config, "iris: {}\n")
    home.config.chmod(0o644)
    editing.add(home, {"mcp:plain": McpServer(command="a", args=("/nots",), env={"KEY": "${KEY}"})})
    assert home.config.stat().st_mode & 0o777 == 0o644
    editing.add(home, {"mcp:db": DB})
    assert {path.stat().st_mode & 0o777 for path in (home.config, home.last_good_config)} == {0o600}


@pytest.mark.parametrize(
    ("values", "written"),
    [
        ({"env": {"API_KEY": "a$${b}c"}}, "${keychain:db.API_KEY}"),
        ({"args": ["postgres://app:s3cret@db/${NAME}"]}, "postgres://app:${keychain:db.args}@db/${NAME}"),
        ({"args": ["postgres://postgres:postgres@db"]}, '"${keychain:db.args}"'),
        (
            {"args": ["--token=one", "--token", "two"]},
            '"--token=${keychain:db.token}","${keychain:db.token-2}"',
        ),
        ({"args": ['{"apiKey": "quo\\"te"}']}, '"${keychain:db.args}"'),
        ({"url": "https://a.test", "headers": {"Authorization": "Bearer abc"}}, "Bearer ${keychain:db.Auth"),
    ],
)
def test_a_moved_key_comes_back_exactly(keychain, values, written):
    def launch(server):
        return Resolver(Path(), {"NAME": "shop"}).expand(server.model_dump(mode="json"))

    before = McpServer.model_validate(values if "url" in values else {"command": "db", **values})
    after = with_keys_stored("db", before)
    assert written in after.model_dump_json().replace('"--token",', "")
    assert (launch(after), literal_keys(after)) == (launch(before), [])


def test_the_command_moves_keys_out_of_every_copy_of_the_config(keychain, home, monkeypatch, capsys):
    def secrets(*arguments, status=0):
        assert main(["secrets", *arguments]) == status
        return capsys.readouterr().out

    editing.add(home, {"mcp:db": DB})
    WatchedConfig(home)
    captures = Captures(home.ceilings / "generations")
    captures.keep(captures.take({"mcp:db": DB}))
    records.write_scan("mcp:db", records.Scan(fingerprint=records.fingerprint(DB), time=1), home)
    assert len(holders(home, "swordfish")) == 3
    ConfigFile(home.config).set(
        ("projects", str(home.data), "iris", "mcpServers", "own"), editing.written(DB)
    )
    listed = json.loads(secrets("--json"))["secrets"]
    assert [(each["key"], each["kept"]) for each in listed] == [
        ("mcp:db", "config.yaml"),
        ("mcp:own", "config.yaml"),
    ]
    secrets("move")
    secrets("remove", "own.config")
    assert (holders(home, "swordfish"), keychain.entries()) == ([], {"db.config": "swordfish"})
    assert records.read_scan("mcp:db", ConfigFile(home.config).load().iris.mcp_servers["db"], home)
    secrets("remove", "db.config")
    assert "missing" in secrets()
    monkeypatch.setattr("sys.stdin", io.StringIO("new key\r\n"))
    secrets("set", "db.config")
    assert keychain.entries() == {"db.config": "new key"}


def test_without_a_keychain_nothing_is_moved(home, capsys):
    editing.add(home, {"mcp:db": DB})
    before = home.config.read_bytes()
    assert main(["secrets", "move"]) == 1
    assert "no keychain" in capsys.readouterr().err
    assert home.config.read_bytes() == before
