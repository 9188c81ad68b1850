"""Asking the bridge. Nothing here starts one."""

from typing import TYPE_CHECKING

from iris_core.base.home import Home

if TYPE_CHECKING:
    from iris_core.protocol.client import Request, Status


def ask(home: Home, request: Request) -> Status:
    import asyncio

    from iris_core.control import client

    return asyncio.run(client.ask(home, request))


def current_status(home: Home, *, reload: bool = False) -> Status | None:
    """`None` if no bridge runs. With `reload`, it returns once the bridge has applied config.yaml."""
    if not home.endpoint.exists():
        return None
    from iris_core.control.client import NotRunningError
    from iris_core.protocol.client import GetStatus, Reload

    try:
        return ask(home, Reload() if reload else GetStatus())
    except NotRunningError:
        return None


def running_sessions(home: Home) -> set[str]:
    status = current_status(home)
    return {session.id for session in status.sessions} if status else set()
