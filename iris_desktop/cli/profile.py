"""`iris profile`: show, plan, apply and undo what each mode may use."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import click

from iris_core.base.errors import HarnessError, InputError
from iris_core.base.home import Home
from iris_core.base.text import abridged, plural
from iris_core.operations import profiles
from iris_core.profiles.applier import Applier
from iris_core.profiles.changes import Change, Operation, inheriting
from iris_core.profiles.faults import Fault
from iris_core.profiles.inventory import ModeInventory, read_inventory
from iris_core.profiles.mode import mode_title
from iris_core.profiles.planner import Plan, plan
from iris_desktop.cli.output import answer, json_option, print_json, print_table, printable, wants_json
from iris_desktop.cli.scope import scope_option, scoped_home

profile = click.Group()


def _inventory(session: str | None = None) -> ModeInventory:
    home = scoped_home()
    inventory = read_inventory(home, session)
    if not inventory.needs_probe:
        return inventory
    from iris_core.profiles.probe import probe

    print("Listing the bundled harness's tools, once…", file=sys.stderr)
    try:
        probe(home.unscoped)
    except HarnessError as error:
        print(f"iris: {error}", file=sys.stderr)
    return read_inventory(home, session)


@profile.command(short_help="list what each mode may use, and where each value comes from")
@click.argument("chosen", required=False, metavar="[ID]")
@scope_option
@json_option
def show(chosen: str | None) -> None:
    """List what each mode may use, or one recipe with its members and fields."""
    from iris_core.profiles.matrix import Matrix

    inventory = _inventory()
    matrix = Matrix(inventory, inventory.config.capabilities)
    recipes = matrix.listed(chosen)
    if wants_json():
        modes = {name: {"origin": mode.origin} for name, mode in inventory.modes.items()}
        revisions = {"settingsRevision": inventory.settings_revision, "topologyRevision": inventory.revision}
        print_json({**revisions, "modes": modes, "recipes": [matrix.descriptor(r) for r in recipes]})
        return
    header = ["RECIPE", *(mode_title(layer).upper() for layer in matrix.layers)]
    rows = [[r.id, *(matrix.cell(r.id, layer).text for layer in matrix.layers)] for r in recipes]
    for recipe in recipes if chosen else ():
        rows += [
            [f". {f}", *(matrix.setting(recipe, f, layer).text for layer in matrix.layers)]
            for f in recipe.fields
        ]
    print_table(header, rows)
    if probed := [mode_title(name) for name, mode in inventory.modes.items() if mode.origin == "probe"]:
        print(f"\nFrom the bundled harness, until you run a session in them: {', '.join(probed)}.")


@profile.command("plan", help="make a dry run, and keep it for `apply`")
@click.option("--mode", default="global", help="standard, ptc, cordis, minimal or your own")
@click.option("--off", multiple=True, metavar="ID", help="deny it")
@click.option("--on", multiple=True, metavar="ID", help="allow it")
@click.option("--members", multiple=True, nargs=2, metavar="ID A,B", help='allow only these; "" allows none')
@click.option("--set", multiple=True, nargs=2, metavar="ID FIELD=VALUE", help="set a field")
@click.option(
    "--unset", multiple=True, nargs=2, metavar="ID FIELD", help="inherit a field, selected or members"
)
@click.option("--inherit", multiple=True, metavar="ID", help="remove every override of it")
@click.option("--session", help="judge by this session's catalog instead of its mode's latest")
@scope_option
@json_option
def make_plan(mode: str, session: str | None, **wanted: Any) -> int:
    from iris_core.profiles.estimate import size_changes

    if not any(wanted.values()):
        raise InputError("Give at least one of --off, --on, --members, --set, --unset and --inherit.")
    if both := [recipe for recipe in wanted["on"] if recipe in wanted["off"]]:
        raise InputError(f"{both[0]} cannot be both on and off.")
    inventory = _inventory(session)
    made = plan(inventory, _changes(wanted, mode, inventory))
    sizes = size_changes(inventory, made)
    Applier(Home.locate()).keep(made)
    view = made.model_dump(mode="json", include={"operations", "settings_revision", "topology_revision"})
    effects = [{**e.model_dump(), "estimatedCharacters": sizes.get(e.mode)} for e in made.effects]
    faults = {"blockers": _faults(made.blockers), "standing": _faults(made.standing)}
    answer({"id": made.id, **view, **faults, "effects": effects}, *_preview(made, sizes))
    return 1 if made.blockers else 0


def _changes(wanted: dict[str, Any], mode: str, inventory: ModeInventory) -> Iterator[Change]:
    def change(recipe: str, aspect: Any, value: Any, field: str = "") -> Change:
        return Change(layer=mode, recipe=recipe, aspect=aspect, value=value, field=field)

    for recipe in wanted["inherit"]:
        yield from inheriting(inventory.config.capabilities, mode, recipe)
    for recipe, name in wanted["unset"]:
        yield (
            change(recipe, name, None)
            if name in ("selected", "members")
            else change(recipe, "config", None, name)
        )
    yield from (change(recipe, "selected", False) for recipe in wanted["off"])
    yield from (change(recipe, "selected", True) for recipe in wanted["on"])
    for recipe, names in wanted["members"]:
        yield change(recipe, "members", tuple(dict.fromkeys(filter(None, map(str.strip, names.split(","))))))
    for recipe, assignment in wanted["set"]:
        field, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"--set takes FIELD=VALUE, and {field} has no value.")
        known = inventory.recipe(recipe)
        setting = known.fields.get(field) if known else None
        yield change(recipe, "config", setting.contract.parse(value) if setting else value, field)


def _preview(plan: Plan, sizes: dict[str, int]) -> Iterator[str]:
    yield from (printable(operation.text) for operation in plan.operations)
    for effect in plan.effects:
        size = (
            f": first request {sizes[effect.mode]:+,} characters (estimate)" if effect.mode in sizes else ""
        )
        yield f"\n{printable(mode_title(effect.mode))}{size}"
        for verb, ids in (
            ("gains", effect.gains),
            ("loses", effect.losses),
            ("reconfigures", effect.reconfigured),
        ):
            yield from [f"  {verb} {printable(abridged(ids, 12))}"] if ids else []
    for title, faults in (("Wrong already, and no obstacle:", plan.standing), ("Blocked:", plan.blockers)):
        yield from [f"\n{title}", *(f"  {printable(fault.text)}" for fault in faults)] if faults else []
    if plan.is_applicable:
        yield f"\nNothing has changed yet. To apply: iris profile apply {plan.id}"
    elif not plan.operations:
        yield "The plan changes nothing."


def _faults(faults: Iterable[Fault]) -> list[dict[str, str]]:
    return [{**fault.model_dump(), "message": fault.text} for fault in faults]


@profile.command(help="apply a kept plan")
@click.argument("name", metavar="PLAN")
@json_option
def apply(name: str) -> None:
    home = Home.locate()
    kept = Applier(home).kept(name)
    _announce("Applied", kept.operations, profiles.apply_plan(home, kept))


@profile.command(help="take back the last apply")
@scope_option
@json_option
def undo() -> None:
    _announce("Undone", *profiles.undo_apply(scoped_home()))


def _announce(done: str, operations: Sequence[Operation], behind: list[str]) -> None:
    lines = [*(printable(o.text) for o in operations), f"{done}. New sessions start with it."]
    if behind:
        count = plural("{count} running session", "{count:,} running sessions", len(behind))
        lines.append(f"`iris profile tighten` gives the new denials to {count}.")
    answer({"operations": [o.model_dump(mode="json") for o in operations], "behind": behind}, *lines)


@profile.command(help="report what is wrong with the overrides in the settings")
@scope_option
@json_option
def check() -> int:
    faults = plan(_inventory(), ()).standing
    text = "\n".join(printable(fault.text) for fault in faults)
    answer({"faults": _faults(faults)}, text or "The overrides are sound.")
    return 1 if faults else 0


@profile.command(short_help="apply the current denials to running sessions")
@click.argument("sessions", nargs=-1)
@json_option
def tighten(sessions: Sequence[str]) -> None:
    """Apply the current denials to these running sessions, or to all that lack them."""
    sessions = profiles.tighten(Home.locate(), sessions)
    count = plural("{count} session", "{count:,} sessions", len(sessions))
    text = f"Tightened {count}. No denial was lifted." if sessions else "No session is behind."
    answer({"tightened": sessions}, text)
