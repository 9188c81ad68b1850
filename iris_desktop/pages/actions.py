"""Carrying out an action that an answer or a piece of advice proposes."""

from pathlib import Path

from iris_core.base.home import Home
from iris_core.base.text import tr
from iris_core.insight.actions import Action
from iris_core.operations.projects import read_in_force
from iris_core.operations.settings import change, edit_config
from iris_core.protocol.client import Deny, Reveal
from iris_core.providers import editing
from iris_desktop.kit.dialogs import confirm
from iris_desktop.kit.page import Page
from iris_desktop.pages.scope_bar import ChosenScope


async def carry_out(page: Page, action: Action) -> None:
    state = page.state
    if action.is_setting:
        await state.settings.run(edit_config, action.edit)
        done = {
            "pin": tr("Pinned {name}. Sessions have it from their next turn."),
            "unpin": tr("Unpinned {name}. Running sessions keep it."),
            "keywords": tr("Those words now find {name}."),
        }
        state.notify(done[action.kind].format(name=action.target))
    elif action.kind == "reveal":
        await state.ask(Reveal(session=state.session or "", ids=(action.target,)))
        state.notify(tr("The model gets {name} at its next step.").format(name=action.target))
    elif action.kind == "deny-session":
        session = state.session or ""
        text = tr(
            "This session and its subagents lose it for good, and the cache may break once. "
            "Other sessions keep it."
        )
        title = tr("Deny {id} in this session?").format(id=action.target)
        if await confirm(page, title, text, tr("Deny"), danger=True):
            await state.ask(Deny(session=session, ids=(action.target,)))
            state.notify(tr("{id} is denied in this session.").format(id=action.target))
    elif action.kind in ("switch-on", "switch-off"):
        on, root = action.kind == "switch-on", state.timeline and state.timeline.session.root
        await state.settings.run(_switch, root or None, action.target, on)
        switched = tr("{source} is switched on.") if on else tr("{source} is switched off.")
        state.notify(switched.format(source=action.target))
    elif action.kind == "calls":
        state.show_calls(action.target)
    elif action.kind == "providers":
        root = state.timeline.session.root if state.timeline else None
        scope, chosen = (
            (await state.in_thread(_owner, state.home, root, action.target)).scope,
            state.kept(ChosenScope),
        )
        chosen.root, chosen.shared = (root, scope.shared) if scope else (None, chosen.shared)
        state.navigate("providers")
    else:
        from iris_desktop.pages.profiles import deny

        through_plan = deny.deny_through_plan if action.kind == "deny" else deny.allow_through_plan
        await through_plan(state, page, action.target, action.mode)


def _owner(home: Home, root: Path | None, key: str) -> Home:
    """Whose entry counts in that project."""
    owner = read_in_force(home, root).owners.get(key)
    return owner.home if owner else home


def _switch(home: Home, root: Path | None, key: str, on: bool) -> None:
    change(_owner(home, root, key), editing.switch, key, on)
