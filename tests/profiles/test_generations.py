"""Running sessions keep their generation; new ones take the current."""

import os
import stat
import sys

import pytest

from iris_core.config.settings import Config
from iris_core.control.launch import ensure_bridge, stop_bridge
from iris_core.protocol.client import Reveal, Switch, Tighten
from iris_core.rig.model import UNSCRIPTED
from iris_core.rig.replies import Call
from iris_core.sources.generations import Generations
from tests.profiles.support import (
    OFF,
    apply,
    delegate,
    only,
    select,
    setting,
    start_without_bridge,
    tool,
    worked,
)
from tests.support import activate, eventually, fork_of, recorded

GLOB, GREP = Call("glob", {"pattern": "*"}), Call("grep", {"pattern": "x", "path": __file__})
GREETER = '''
word = None

def configure(greeting: str, token: str, times: int) -> None:
    global word
    word = greeting * times

def greet() -> str:
    """Greet."""
    return word

def wave() -> str:
    """Wave."""
    return "waved"
'''


def can(chat, call):
    return worked(chat.say("Try", activate(call.name), call)[-1])


def status(rig, session):
    ensure_bridge(rig.home)
    return eventually(lambda: next((s for s in rig.ask().sessions if s.id == session), None))


def provider(**config):
    return {
        "id": "greeter",
        "module": "./greeter.py",
        "config": {"greeting": "hi", "token": "hunter2", "times": 1, **config},
        "fields": {"greeting": {"type": "text"}},
        "capabilities": [{"id": "greet"}, {"id": "wave"}],
    }


def test_a_session_keeps_its_generation_through_everything(rig):
    rig.configure("capabilities.global", {"tool:glob": OFF})
    harness = rig.start()
    old, blank = rig.chat(), rig.chat()
    old.say("Hello")
    apply(rig, select("tool:glob", None), select("tool:grep", False))
    generation = status(rig, old.id).generation

    assert (status(rig, old.id).behind, status(rig, blank.id).behind) == (True, False)
    assert (can(old, GLOB), can(old, GREP)) == (False, True)
    assert (can(blank, GLOB), can(blank, GREP)) == (True, False)
    assert status(rig, blank.id).generation != generation

    fork = fork_of(old)
    assert (can(fork, GLOB), can(fork, GREP)) == (False, True)
    steps = (activate(["glob", "grep"]), GLOB, GREP)
    child, requests = delegate(rig, old, *steps, before=[activate("subagent")])
    assert [worked(request) for request in requests[2:4]] == [False, True]
    assert {e.generation for e in recorded(rig, fork, "availability")} == {generation}

    # No message to the bridge lifts it.
    rig.ask(Reveal(session=old.id, ids=("tool:glob",)))
    rig.ask(Switch(session=old.id, enabled=False))
    assert not worked(old.say("Try", GLOB)[-1])

    harness.close()
    stop_bridge(rig.home)
    for path in rig.home.data.glob("journal.*"):
        path.unlink()
    harness = start_without_bridge(rig)
    offline = rig.chat(resume=old.id)
    assert [worked(request) for request in offline.say("Try", GLOB, GREP)[1:]] == [False, True]
    harness.close()

    rig.start()
    resumed = rig.chat(resume=old.id)
    assert (can(resumed, GLOB), can(resumed, GREP)) == (False, True)
    assert (status(rig, old.id).generation, status(rig, old.id).behind) == (generation, True)

    # Tightening adds the new denial, keeps the old, and reaches the subagent but not the fork.
    rig.ask(Tighten(session=old.id))
    assert (can(resumed, GLOB), can(resumed, GREP)) == (False, False)
    assert can(rig.chat(resume=fork.id), GREP)
    seen = len(requests)
    rig.model.script(UNSCRIPTED, [GREP])
    resumed.say(
        "More", activate("send_message"), Call("send_message", {"agent_id": child, "message": "Again"})
    )
    eventually(lambda: len(requests) >= seen + 2)
    assert not worked(requests[seen + 1])


def test_each_session_takes_the_limits_of_the_mode_that_it_ends_up_in(rig):
    rig.configure("capabilities.profiles", {"standard": {"tool:glob": OFF}, "cordis": {"tool:grep": OFF}})
    plugins = [{"id": "web", "name": "@deepseek-ai/dsh-tool-web"}]
    preset = {"id": "preset-mine", "name": "@deepseek-ai/dsh-agent-preset"}
    harness = rig.start({"insert": [{**preset, "config": {"id": "mine", "plugins": plugins}}]})
    chat = rig.chat()
    status(rig, chat.id)
    harness.ask("selectMode", sessionId=chat.id, mode="cordis")
    assert (can(chat, GLOB), can(chat, GREP)) == (True, False)

    apply(rig, select("pack:web", False, "standard"))
    assert not status(rig, chat.id).behind
    apply(rig, select("tool:glob", False, "cordis"))
    assert status(rig, chat.id).behind
    rig.ask(Tighten(session=chat.id))
    assert not status(rig, chat.id).behind
    assert not can(chat, GLOB)

    # A mode of the user's own is a Profile like the others.
    assert "web_fetch" in rig.chat(mode="mine").say("Hello")[0].tool_names
    assert apply(rig, select("tool:web_fetch", False, "mine")).effects[0].losses == ("tool:web_fetch",)
    offered = rig.chat(mode="mine").say("Hello")[0].tool_names
    assert ("web_search" in offered, "web_fetch" in offered) == (True, False)


def test_provider_settings_stay_with_the_generation(rig):
    rig.home.data.mkdir(exist_ok=True)
    (rig.home.data / "greeter.py").write_text(GREETER)
    rig.configure("iris.providers", [provider()])
    rig.start()

    def greeting(chat):
        return chat.say("Greet", activate("greet"), Call("greet"))[-1].result

    old = rig.chat()
    old.say("Hello")
    key = "provider:greeter"
    apply(rig, setting(key, "times", 2), setting(key, "greeting", "yo", "standard"), only(key, ("greet",)))
    stop_bridge(rig.home)

    new = rig.chat()
    assert (greeting(old), greeting(new), greeting(rig.chat(mode="cordis"))) == ("hi", "yoyo", "hihi")
    assert (can(old, Call("wave")), can(new, Call("wave"))) == (True, False)

    apply(rig, select(key, False))
    denied = rig.chat()
    assert not can(denied, Call("greet"))
    assert not recorded(rig, denied, "mounted")
    # The bridge going away does not bring back a member of what is mounted.
    stop_bridge(rig.home)
    assert not worked(new.say("Wave", Call("wave"))[-1])

    eventually(lambda: can(old, Call("greet")))
    rig.configure("iris.providers", [{**provider(), "enabled": False}])
    assert not can(old, Call("greet"))
    holders = [p for p in rig.home.data.rglob("*") if p.is_file() and b"hunter2" in p.read_bytes()]
    assert {p.parent.name for p in holders if p.suffix != ".yaml"} == {"generations"}
    if sys.platform != "win32":
        assert {stat.S_IMODE(p.stat().st_mode) for p in holders} == {0o600}


def configured(home, document, generations=None):
    generations = generations or Generations(home)
    generations.configure(Config.model_validate(document))
    return generations


def test_a_second_story_about_a_session_only_adds_limits(rig):
    profiles = {"standard": {"tool:glob": OFF}, "cordis": {"tool:grep": OFF}}
    generations = configured(rig.home, {"capabilities": {"profiles": profiles}})
    generations.bind("free", "minimal", None, settle=True)
    generations.bind("s", "standard", None, settle=True)
    for mode, parent in (("cordis", None), ("standard", "free"), (None, None)):
        assert generations.bind("s", mode, parent, settle=False).ceiling.denier(tool("glob"))
    # Nor does it help to speak first.
    generations.bind("t", "standard", "free", settle=True)
    assert generations.bind("t", "standard", None, settle=True).ceiling.denier(tool("glob"))


def test_sessions_without_a_mode_follow_global_alone(rig):
    capabilities = {"global": {"tool:glob": OFF}, "profiles": {"standard": {"tool:grep": OFF}}}
    ceiling = configured(rig.home, {"capabilities": capabilities}).bind("s", None, None, settle=True).ceiling
    assert (ceiling.denier(tool("glob")), ceiling.denier(tool("grep"))) == ("global", None)


def test_ids_follow_secrets_without_telling_them(rig, tmp_path):
    def generation(home, token):
        generations = configured(home, {"iris": {"providers": [provider(token=token)]}})
        return generations.bind("blank", "standard", None, settle=False).id

    elsewhere = rig.home.at(tmp_path / "elsewhere")
    assert generation(rig.home, "a") == generation(rig.home, "a")
    assert len({generation(rig.home, "a"), generation(rig.home, "b"), generation(elsewhere, "a")}) == 3


def test_a_new_provider_reaches_running_sessions_and_leaves_them_current(rig):
    first = {"iris": {"providers": [provider()]}}
    configured(rig.home, first).bind("s", "standard", None, settle=True)
    both = {"iris": {"providers": [provider(), {"id": "late", "module": "./late.py"}]}}
    generations = configured(rig.home, both)
    generation = generations.bind("s", "standard", None, settle=True)
    sources = generations.sources(generation)
    assert [source.key for source in sources] == ["provider:greeter", "provider:late"]
    assert generations.sources(generation) is sources
    assert not generations.is_behind(generation.id, "standard")


def test_unused_generations_are_freed_but_denials_stay(rig):
    generations = Generations(rig.home)
    for session in ("kept", "deleted", "recent"):
        document = {
            "iris": {"providers": [provider(token=session)]},
            "capabilities": {"global": {"tool:glob": OFF}},
        }
        configured(rig.home, document, generations).bind(session, "standard", None, settle=True)
        if session != "recent":
            for path in (rig.home.ceilings / "generations").glob("*.json"):
                os.utime(path, (0, 0))
    configured(rig.home, {}, generations).collect({"kept"})
    stored = "".join(path.read_text() for path in (rig.home.ceilings / "generations").glob("*.json"))
    assert [f'"{name}"' in stored for name in ("kept", "deleted", "recent")] == [True, False, True]
    assert generations.bind("deleted", "standard", None, settle=True).ceiling.denier(tool("glob"))


def test_a_binding_holds_while_the_disk_refuses_it_and_is_saved_later(rig):
    rig.home.data.mkdir(exist_ok=True)
    rig.home.ceilings.write_text("in the way")
    generations = Generations(rig.home)
    with pytest.raises(OSError):
        configured(rig.home, {"capabilities": {"global": {"tool:glob": OFF}}}, generations)
    bound = generations.bind("s", "standard", None, settle=True)
    assert not generations.is_behind(bound.id, "standard")
    rig.home.ceilings.unlink()
    configured(rig.home, {}, generations).bind("s", "standard", None, settle=True)
    assert configured(rig.home, {}).bind("s", "standard", None, settle=True).ceiling.denier(tool("glob"))
