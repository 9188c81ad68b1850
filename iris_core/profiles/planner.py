"""A dry run of changes to the overrides. It does no I/O."""

import json
import secrets
import time
from collections.abc import Container, Iterable, Iterator
from functools import cached_property

from pydantic import Field

from iris_core.base.model import Model
from iris_core.catalog.ceiling import Ceiling, member_name
from iris_core.catalog.texts import hash_of
from iris_core.config.inheritance import layers_of, resolve
from iris_core.config.profiles import GLOBAL, Capabilities
from iris_core.profiles.changes import Change, Operation, changed, same
from iris_core.profiles.faults import Fault, find_faults
from iris_core.profiles.inventory import ModeInventory
from iris_core.profiles.mode import Mode, Verdicts


class Effect(Model):
    """What new sessions of one mode would have."""

    mode: str
    gains: tuple[str, ...]
    losses: tuple[str, ...]
    reconfigured: tuple[str, ...]


class Basis(Model):
    """The settings and tools that a plan assumed, kept to say later which of them changed."""

    settings: dict[str, str]
    families: dict[str, dict[str, str]]

    @classmethod
    def of(cls, inventory: ModeInventory) -> Basis:
        capabilities = inventory.config.capabilities
        blocks = {
            f"iris.{key}": value for key, value in inventory.config.iris.model_dump(mode="json").items()
        }
        for layer in (GLOBAL, *capabilities.profiles):
            path = f"capabilities.{layer if layer == GLOBAL else f'profiles.{layer}'}"
            blocks |= {f"{path}.{name}": o.model_dump() for name, o in capabilities.layer(layer).items()}
        settings = {key: hash_of(json.dumps(value))[:8] for key, value in blocks.items()}
        return cls(settings=settings, families=inventory.fingerprints)


class Plan(Model):
    operations: tuple[Operation, ...]
    blockers: tuple[Fault, ...]
    standing: tuple[Fault, ...]
    """Faults that were there before, and so block nothing."""
    effects: tuple[Effect, ...]
    """Of the modes in which something changes."""
    settings_revision: str
    topology_revision: str
    basis: Basis
    session: str | None
    scope: str = Field(default="", exclude_if=lambda scope: not scope)
    """The `scope_id` of the home whose settings it changes."""
    created: float = Field(default_factory=time.time)
    nonce: str = Field(default_factory=lambda: secrets.token_hex(4))

    @property
    def id(self) -> str:
        """A hash of all of it, so that a plan that was changed is another plan."""
        return hash_of(self.model_dump_json())[:12]

    @property
    def is_applicable(self) -> bool:
        return bool(self.operations) and not self.blockers


def plan(inventory: ModeInventory, changes: Iterable[Change]) -> Plan:
    """Of several changes to one value, the last counts."""
    before = inventory.config.capabilities
    asked = {change.key: change for change in changes}
    for change in asked.values():
        change.check()
    wanted = {key: (change, "") for key, change in asked.items()}
    after = changed(before, asked.values())
    for turned_on in (c for c in asked.values() if c.aspect == "selected" and c.value is not False):
        while pulled := next(_dependencies(inventory, after, turned_on, asked), None):
            wanted[pulled.key] = pulled, turned_on.recipe
            after = changed(after, [pulled])
    operations = tuple(
        Operation(**dict(change), before=change.current(before), needed_by=needed_by)
        for change, needed_by in wanted.values()
        if not same(change.value, change.current(before))
    )
    old, new = _Outcome(inventory, before), _Outcome(inventory, after)
    known = set(old.faults)
    effects = (_effect(mode, old, new, operations) for mode in inventory.modes.values())
    return Plan(
        operations=operations,
        blockers=tuple(fault for fault in new.faults if fault not in known),
        standing=tuple(fault for fault in new.faults if fault in known),
        effects=tuple(e for e in effects if e.gains or e.losses or e.reconfigured),
        settings_revision=inventory.settings_revision,
        topology_revision=inventory.revision,
        basis=Basis.of(inventory),
        session=inventory.session,
        scope=inventory.home.scope_id if inventory.home else "",
    )


class _Outcome:
    def __init__(self, inventory: ModeInventory, capabilities: Capabilities) -> None:
        self.inventory, self.capabilities = inventory, capabilities
        self.verdicts: Verdicts = {}
        self.ceilings: dict[str, Ceiling] = {m: inventory.ceiling(capabilities, m) for m in inventory.modes}

    @cached_property
    def faults(self) -> list[Fault]:
        return find_faults(self.inventory, self.capabilities, self.ceilings)

    def setting(self, mode: Mode, operation: Operation) -> object:
        value = resolve(
            self.capabilities, mode.id or GLOBAL, operation.recipe, "config", operation.field
        ).value
        field = mode.recipes[operation.recipe].fields.get(operation.field)
        return field and (field.native if value is None else value)


def _effect(mode: Mode, old: _Outcome, new: _Outcome, operations: Iterable[Operation]) -> Effect:
    had = has = frozenset[str]()
    if old.ceilings[mode.id] != new.ceilings[mode.id]:
        had, has = old.inventory.usable[mode.id], mode.usable(new.ceilings[mode.id], new.verdicts)
    settings = (o for o in operations if o.aspect == "config" and o.recipe in mode.recipes)
    reconfigured = {o.recipe for o in settings if old.setting(mode, o) != new.setting(mode, o)}
    return Effect(
        mode=mode.id,
        gains=mode.in_order(has - had),
        losses=mode.in_order(had - has),
        reconfigured=tuple(sorted(reconfigured)),
    )


def _dependencies(
    inventory: ModeInventory, capabilities: Capabilities, change: Change, asked: Container[object]
) -> Iterator[Change]:
    """Allowlists that leave out something the change needs. Nothing that is turned off is turned back on."""
    ceiling = inventory.ceiling(capabilities, change.layer)
    for mode in inventory.under(change.layer):
        recipe = mode.recipe(change.recipe)
        # Merely inheriting is no request to be let into an allowlist.
        if not recipe or (not change.value and ceiling.obstacle(mode.capability(recipe.id))):
            continue
        needs = [recipe.id]
        for need in needs:
            capability, found = mode.capability(need), mode.recipe(need)
            family = ceiling.obstacle(capability)
            if family in ceiling.denied or (change.layer, family, "members", "") in asked:
                break
            if family and (
                inventory.overruling(need, change.layer)
                or ceiling.members[family][1] not in layers_of(change.layer)
            ):
                break
            if family:
                members = resolve(capabilities, change.layer, family, "members").value
                assert isinstance(members, tuple)
                value = (*members, member_name(capability, family))
                yield Change(layer=change.layer, recipe=family, aspect="members", value=value)
            if found:
                family_needs = mode.recipes[found.family].requires if found.family else ()
                needs += [further for further in (*found.requires, *family_needs) if further not in needs]
