"""Keeping, applying and undoing plans. `operations.profiles` also tells the bridge."""

import re
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from iris_core.base.errors import ConfigError, IrisError
from iris_core.base.files import stored, write_atomically
from iris_core.base.home import Home
from iris_core.base.text import abridged, tr
from iris_core.config.file import get, locked, put
from iris_core.config.profiles import GLOBAL
from iris_core.config.scopes import edit_scope, load_scope
from iris_core.profiles.changes import Operation, same
from iris_core.profiles.inventory import read_inventory
from iris_core.profiles.mode import mode_title
from iris_core.profiles.planner import Basis, Plan
from iris_core.sources.stored_rules import publish

KEPT_DAYS = 7
_LOCK_SECONDS = 30
_OPERATIONS = TypeAdapter(tuple[Operation, ...])


class PlanError(IrisError):
    """A plan cannot be applied or undone. Nothing was changed."""


class StalePlanError(PlanError):
    """The settings or the modes' tools have changed since the plan was made."""


class Applier:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._folder = home.data / "plans"
        self._last = self._folder / home.qualified("last-apply")

    def keep(self, plan: Plan) -> None:
        """Stores the plan, so that another process can apply it by id."""
        with self._locked():
            for path in self._folder.glob("*.json"):
                if _is_expired(path.stat().st_mtime):
                    path.unlink()
            write_atomically(self._path(plan.id), plan.model_dump_json())

    def kept(self, name: str) -> Plan:
        content = stored(self._path(name), bytes) if re.fullmatch("[0-9a-f]{12}", name) else None
        if content is None:
            message = tr("There is no plan {id}. Plans are kept for {days} days.")
            raise PlanError(message.format(id=name[:40], days=KEPT_DAYS))
        if not content:
            raise _spent(name)
        plan = stored(self._path(name), Plan.model_validate_json)
        if not plan or plan.id != name:
            raise PlanError(tr("Plan {id} was changed after it was made. Plan again.").format(id=name))
        return plan

    def apply(self, plan: Plan) -> None:
        """When it returns, new sessions get the new denials even if no bridge runs."""
        if plan.scope != self._home.scope_id:
            Applier(self._home.scoped(plan.scope)).apply(plan)
            return
        if plan.blockers:
            reasons = " ".join(blocker.text for blocker in plan.blockers[:5])
            raise PlanError(tr("The plan is blocked. {reasons}").format(reasons=reasons))
        if not plan.operations:
            raise PlanError(tr("The plan changes nothing."))
        name = plan.id
        with self._locked():
            # An applied plan leaves an empty file, since an undo may bring its revision back.
            if self._path(name).exists() and not self._path(name).stat().st_size:
                raise _spent(name)
            if _is_expired(plan.created):
                raise StalePlanError(
                    tr("The plan is over {days} days old. Plan again.").format(days=KEPT_DAYS)
                )
            self._write(plan.operations, lambda: self._refuse_if_stale(plan))
            write_atomically(self._path(name), b"")
            write_atomically(self._last, _OPERATIONS.dump_json(plan.operations))
            self._publish()

    def undoable(self) -> tuple[Operation, ...]:
        """What `undo` would do."""
        return tuple(o.reversed() for o in stored(self._last, _OPERATIONS.validate_json) or ())

    def undo(self) -> tuple[Operation, ...]:
        """Takes back the last apply, and leaves whatever else has changed since."""
        with self._locked():
            operations = self.undoable()
            if not operations:
                raise PlanError(tr("There is no apply to undo."))
            self._write(operations, lambda: self._refuse_if_overwritten(operations))
            self._last.unlink()
            self._publish()
        return operations

    def _write(self, operations: Sequence[Operation], verify: Callable[[], None]) -> None:
        def edit(document: Any) -> None:
            verify()
            for change in operations:
                layer = [GLOBAL] if change.layer == GLOBAL else ["profiles", change.layer]
                keys = ["capabilities", *layer, change.recipe, change.aspect, *filter(None, [change.field])]
                put(document, keys, change.value)
                while keys := keys[:-1]:
                    if get(document, keys) == {}:
                        put(document, keys, None)

        edit_scope(self._home, edit)

    def _publish(self) -> None:
        try:
            publish(self._home)
        except OSError as error:
            message = tr("The change is made, but {path} cannot be written: {reason}")
            raise ConfigError(message.format(path=self._home.ceilings, reason=error.strerror)) from error

    def _refuse_if_stale(self, plan: Plan) -> None:
        inventory = read_inventory(self._home, plan.session)
        if (inventory.settings_revision, inventory.revision) == (
            plan.settings_revision,
            plan.topology_revision,
        ):
            return
        then, now = plan.basis, Basis.of(inventory)
        moved = _differences(then.settings, now.settings)
        if not moved:
            for mode in {**then.families, **now.families}:
                families = _differences(then.families.get(mode, {}), now.families.get(mode, {}))
                moved += [tr("{id} in {mode}").format(id=i, mode=mode_title(mode)) for i in families]
        what = abridged(tuple(moved)) or tr("the comments or layout of config.yaml")
        raise StalePlanError(tr("The plan is stale. Changed since: {what}.").format(what=what))

    def _refuse_if_overwritten(self, operations: Sequence[Operation]) -> None:
        capabilities = load_scope(self._home).capabilities
        if moved := tuple(
            dict.fromkeys(o.recipe for o in operations if not same(o.current(capabilities), o.before))
        ):
            message = tr("The last apply cannot be undone. Changed since: {what}.")
            raise StalePlanError(message.format(what=abridged(moved)))

    def _locked(self) -> AbstractContextManager[None]:
        """Wider than the lock of the settings, so that the files beside it are written in the same order."""
        return locked(self._folder / "lock", seconds=_LOCK_SECONDS)

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.json"


def _spent(name: str) -> PlanError:
    return PlanError(tr("Plan {id} has been applied already.").format(id=name))


def _is_expired(moment: float) -> bool:
    return moment < time.time() - KEPT_DAYS * 86_400


def _differences(then: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    return [key for key in {**then, **now} if then.get(key) != now.get(key)]
