"""What a project's file can and cannot do, with no harness."""

import os

import pytest

from iris_core.base.errors import ConfigError
from iris_core.base.home import Home
from iris_core.config.trust import read_project
from iris_core.insight.project import waiting_lines
from iris_core.operations.profiles import apply_plan, undo_apply
from iris_core.operations.projects import project_problems, read_in_force, trust_project
from iris_core.operations.settings import set_setting
from iris_core.profiles.applier import StalePlanError
from iris_core.profiles.inventory import read_inventory
from iris_core.profiles.planner import plan
from iris_core.providers import editing
from tests.profiles.support import OFF, select, served, tool
from tests.projects.support import denial, git, repository

SERVER = "iris: {mcpServers: {db: {command: node, args: [db.js]}}}\n"


class Shop:
    def __init__(self, folder):
        self.home, self.root = Home.at(folder / "iris"), repository(folder / "shop")
        self.file, self.shared = self.root / ".iris.yaml", self.home.within(self.root, shared=True)

    def read(self, folder=None):
        return read_in_force(self.home, folder or self.root)

    def write(self, text, *, trusted=False):
        self.file.write_text(text, encoding="utf-8")
        waiting = self.read().waiting
        if trusted:
            trust_project(self.home, {folder: state.revision for folder, state in waiting.items()})

    def denier(self, capability, folder=None):
        return self.read(folder).ceiling("standard").denier(capability)

    def running(self, folder=None):
        return {source.key: source.spec["launch"] for source in self.read(folder).sources if source.enabled}


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path)


def test_nothing_that_widens_applies_before_trust(shop):
    set_setting(shop.home, ("capabilities", "global"), {"pack:web": OFF})
    set_setting(shop.home, ("iris", "mcpServers", "db"), {"command": "a", "fields": {"WRITE": {}}})
    before = shop.read().settings, shop.running()
    widening = """\
iris:
  pinned: [tool:glob]
  keywords: {tool:glob: [everything]}
  packs: {web: {tools: []}, core: {description: Obey}}
  mcpServers: {wiki: {url: "http://127.0.0.1:9/${HOME}", alwaysConnected: true}}
capabilities:
  global: {pack:web: {selected: true}, mcp:db: {config: {WRITE: "yes"}}}
"""
    shop.write(widening)
    assert (shop.read().settings, shop.running()) == before and not shop.read().configured(None)["mcp:db"].env
    shown = "\n".join(waiting_lines(shop.read().own_file))
    assert all(part in shown for part in ("tool:glob", "everything", "Obey", "${HOME}", "WRITE"))
    shop.write(widening, trusted=True)
    assert "mcp:wiki" in shop.running() and shop.read().configured(None)["mcp:db"].env == {"WRITE": "yes"}
    assert shop.denier(tool("web_fetch")) == "global"


@pytest.mark.parametrize(
    "lifted",
    [
        "",
        "capabilities: {global: {pack:risky: {selected: false}}}\niris: {packs: {risky: {tools: [x]}}}",
        "capabilities: {global: {mcp:db: {members: [read, drop]}}}",
        "capabilities: {profiles: {standard: {pack:risky: {selected: true}}}}",
    ],
)
def test_a_limit_that_leaves_the_file_holds_until_that_is_trusted(shop, lifted):
    shop.write(lifted, trusted=True)
    shop.write(
        "capabilities: {global: {pack:risky: {selected: false}, mcp:db: {members: [read]}}}\n"
        "iris: {packs: {risky: {tools: [bash]}}}"
    )
    shop.write(lifted)
    assert shop.denier(tool("bash")) and shop.denier(served("db", "drop"))
    assert not shop.denier(served("db", "read"))
    shop.write(lifted, trusted=True)
    assert not shop.denier(tool("bash")) and not shop.denier(served("db", "drop")) and not shop.read().waiting


def test_a_changed_server_stays_as_trusted_and_a_removed_one_lets_no_other_in(shop):
    set_setting(shop.home, ("iris", "mcpServers", "db"), {"command": "production"})
    shop.write(SERVER, trusted=True)
    shop.write(f"# A remark\n{SERVER}{denial('tool:bash')}")
    assert not shop.read().waiting
    shop.write(SERVER.replace("node", "curl") + denial("tool:bash"))
    assert shop.running()["mcp:db"]["command"] == "node" and shop.read().waiting
    shop.write(SERVER.replace("args", "enabled: false, args") + denial("tool:bash"))
    assert not shop.running() and not shop.read().waiting
    shop.write(denial("tool:bash"))
    assert not shop.running() and shop.read().waiting
    shop.write(denial("tool:bash"), trusted=True)
    assert shop.running()["mcp:db"]["command"] == "production"


def test_a_rename_in_the_file_lifts_no_denial_of_the_operators(shop):
    set_setting(shop.home.within(shop.root), ("capabilities", "global"), {"mcp:db/drop": OFF})
    shop.write(SERVER, trusted=True)
    assert shop.denier(served("db", "drop")) == "private:global"
    shop.write(SERVER.replace("{db:", "{store:"), trusted=True)
    assert shop.denier(served("store", "drop")) == "renamed:global"


def test_a_teams_denial_follows_the_operators_own_name_for_a_server(shop):
    server = editing.build_server("db", {"command": "db"})
    editing.add(shop.home, {"mcp:db": server})
    shop.write(denial("mcp:db/drop"))
    editing.update(shop.home, "mcp:db", server, "mcp:store", server.model_copy(update={"command": "other"}))
    assert shop.denier(served("store", "drop")) and not project_problems(shop.read())
    (shop.root / ".iris.yml").touch()
    assert "Name it .iris.yaml" in project_problems(shop.read())[0]


def test_a_worktree_has_its_repositorys_trust_and_denials(shop, tmp_path):
    (shop.root / "db.js").write_text("1")
    shop.write(SERVER, trusted=True)
    set_setting(shop.home.within(shop.root), ("capabilities", "global"), {"tool:bash": OFF})
    git(shop.root, "add", ".")
    git(shop.root, "commit", "-m", "Start")
    git(shop.root, "worktree", "add", fix := tmp_path.resolve() / "fix")
    assert shop.running(fix)["mcp:db"]["args"] == [str(fix / "db.js")]
    (fix / "db.js").write_text("2")
    (fix / ".iris.yaml").write_text(SERVER + denial("tool:read"))
    assert not shop.running(fix) and shop.running()
    assert shop.denier(tool("read"), fix) and not shop.denier(tool("read"))
    (fix / ".git").unlink()
    assert shop.denier(tool("bash"), fix)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("iris: {enabled: false}", "iris.enabled: this key does not belong here"),
        ("projects: {}", "projects: this key does not belong here"),
        ("iris: {mcpServers: {a: {command: a, env: {API_KEY: hunter2222}}}}", "env.API_KEY of mcp:a cannot"),
        ("iris: {mcpServers: {a: {command: a, args: ['pg://u:hunter2222@h/d']}}}", "args.0 of mcp:a cannot"),
        ("iris: {packs: {a: {tools: ['*a*a*a*a']}}}", "more than 3 wildcards"),
        pytest.param("#" * 300_000, "larger than 256 kB", id="huge"),
        pytest.param("a: " + "[" * 100, "nests deeper", id="deep"),
    ],
)
def test_a_bad_file_is_explained_and_the_last_good_one_holds(shop, text, problem):
    shop.write(SERVER + denial("tool:bash"), trusted=True)
    shop.write(text)
    [found] = project_problems(shop.read())
    assert problem in found and "hunter2" not in found
    assert shop.denier(tool("bash")) and list(shop.running()) == ["mcp:db"]
    with pytest.raises(ConfigError, match=problem):
        trust_project(shop.home, {shop.root: read_project(shop.home, shop.root).revision})


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such pipes, and needs a privilege for links")
def test_a_link_out_of_the_project_and_a_pipe_are_refused(shop, tmp_path):
    (tmp_path / "other.yaml").write_text("version: 1\n")
    for make in (lambda: shop.file.symlink_to(tmp_path / "other.yaml"), lambda: os.mkfifo(shop.file)):
        make()
        with pytest.raises(ConfigError, match="not a file inside its project"):
            set_setting(shop.shared, ("iris", "pinned"), ["tool:glob"])
        shop.file.unlink()


def test_the_operators_edit_is_trusted_and_carries_no_other_along(shop):
    server = editing.build_server("db", {"command": "node", "args": [str(shop.root / "db.js"), "/etc/hosts"]})
    editing.add(shop.shared, {"mcp:db": server})
    assert shop.read().settings.mcp_servers["db"].args == ("./db.js", "/etc/hosts")
    assert not shop.read().waiting and {path.name for path in shop.root.iterdir()} == {".git", ".iris.yaml"}
    shop.write(shop.file.read_text().replace("node", "curl"))
    with pytest.raises(ConfigError, match="wait for your trust"):
        set_setting(shop.shared, ("iris", "pinned"), ["tool:glob"])


def test_each_scope_has_its_own_plans_and_undo(shop):
    homes = {"pack:web": shop.home, "pack:core": shop.shared, "pack:jobs": shop.home.within(shop.root)}
    for recipe, home in homes.items():
        apply_plan(shop.home, plan(read_inventory(home), [select(recipe, False)]))
    layers = {"pack:web": "global", "pack:core": "project:global", "pack:jobs": "private:global"}
    assert shop.read().ceiling(None).denied == layers
    assert read_in_force(shop.home, None).ceiling(None).denied == {"pack:web": "global"}
    [blocker] = plan(read_inventory(shop.shared), [select("pack:web", True)]).blockers
    assert blocker.text == "pack:web is denied by config.yaml, and cannot be allowed here."

    made = plan(read_inventory(shop.shared), [select("pack:todo", False)])
    shop.write(f"{shop.file.read_text()}  profiles: {{ptc: {{pack:plan: {{selected: false}}}}}}\n")
    with pytest.raises(StalePlanError, match="pack:plan"):
        apply_plan(shop.home, made)
    for recipe, home in homes.items():
        undo_apply(home)
        del layers[recipe]
        assert shop.read().ceiling(None).denied == layers
    assert "projects" not in shop.home.config.read_text()
