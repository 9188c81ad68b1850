import sys

from iris_core.config.settings import Config
from iris_core.dsh.row import plugin_row
from iris_core.operations.bridge import current_status
from iris_core.profiles.applier import Applier
from iris_core.profiles.changes import Change
from iris_core.profiles.inventory import ObservedCatalog, compose, read_inventory
from iris_core.profiles.planner import plan
from iris_core.protocol.capability import Capability
from iris_core.protocol.names import mcp_name
from iris_core.rig.model import UNSCRIPTED
from iris_core.rig.replies import Call
from iris_core.sources.declarations import declared_sources

OFF, ON = {"selected": False}, {"selected": True}
NATIVE = ("bash", "read", "write", "edit", "glob", "grep", "web_search", "web_fetch", "job_list", "skill")


def select(recipe, value, layer="global"):
    return Change(layer=layer, recipe=recipe, aspect="selected", value=value)


def only(recipe, names, layer="global"):
    return Change(layer=layer, recipe=recipe, aspect="members", value=names)


def setting(recipe, field, value, layer="global"):
    return Change(layer=layer, recipe=recipe, aspect="config", field=field, value=value)


def tool(name):
    return Capability(f"tool:{name}", "tool", name, parameters={"type": "object"}, size=100)


def served(server, name):
    group = f"mcp:{server}"
    return Capability(f"{group}/{name}", "mcp", mcp_name(server, name), server=server, group=group, size=50)


def skill(name):
    return Capability(f"skill:{name}", "skill", name, group="pack:skills")


def inventory_of(home, document=None, extra=()):
    """Four small modes, for the logic that needs no harness."""
    config = Config.model_validate(document or {})
    usual = (*map(tool, NATIVE), served("hub", "open"), served("hub", "close"), skill("pdf"), *extra)
    seen = {
        "standard": ObservedCatalog("session", usual),
        "ptc": ObservedCatalog("session", usual, code=True),
        "cordis": ObservedCatalog("session", (*usual, tool("plugin_manager"))),
        "minimal": ObservedCatalog("session", (tool("bash"),)),
    }
    return compose(config, "r", seen, declared_sources(config.iris, home))


def apply(rig, *changes):
    made = plan(read_inventory(rig.home), changes)
    Applier(rig.home).apply(made)
    current_status(rig.home, reload=True)
    return made


def start_without_bridge(rig, *rows):
    """The plugin is there, but the bridge that it launches exits at once."""
    broken = plugin_row(rig.home, command=[sys.executable, "-c", "raise SystemExit(1)"])
    return rig.start(*rows, broken, iris=False)


def delegate(rig, parent, *steps, before=(), via=lambda call: call):
    """Has the parent start a subagent that takes `steps`; gives its id and its requests."""
    known = {*rig.model.requests, parent.id}
    rig.model.script(UNSCRIPTED, steps)
    parent.say("Delegate", *before, via(Call("subagent", {"description": "Try", "prompt": "Try"})))
    parent.harness.settle()
    (child,) = rig.model.requests.keys() - known
    return child, rig.model.requests[child]


def worked(request):
    return not any(block.get("is_error") for block in request.results)
