"""Changing config.yaml. Each operation returns once a running bridge has applied the change."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Concatenate

from iris_core.base.home import Home
from iris_core.config.file import put
from iris_core.config.limits import Limits
from iris_core.config.scopes import edit_scope
from iris_core.config.watch import WatchedConfig
from iris_core.operations.bridge import current_status

if TYPE_CHECKING:
    from iris_core.protocol.client import Status


def change[**P](
    home: Home, write: Callable[Concatenate[Home, P], object], *args: P.args, **kwargs: P.kwargs
) -> Status | None:
    """Writes, then tells the bridge, as in `change(home, editing.remove, key)`."""
    write(home, *args, **kwargs)
    return current_status(home, reload=True)


def edit_config(home: Home, edit: Callable[[Any], object]) -> Status | None:
    """`edit` changes the YAML block of the home's scope."""
    return change(home, edit_scope, edit)


def set_setting(home: Home, keys: Sequence[str], value: object) -> Status | None:
    """Sets one key, such as `("iris", "policy")`; `None` removes it."""
    return edit_config(home, lambda document: put(document, keys, value))


def settings_problems(home: Home) -> list[str]:
    """What a bridge would report of config.yaml."""
    watched = WatchedConfig(home)
    problems = [watched.problem] if watched.problem else []
    # Looking for misspelt denials takes imports that `iris status` should not wait for without need.
    if Limits(capabilities=watched.config.capabilities):
        from iris_core.operations.projects import misspelt_denials
        from iris_core.sources.in_force import InForce

        problems += misspelt_denials(InForce.read(home, watched.config))
    return problems
