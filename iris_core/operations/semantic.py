"""Turning semantic search on."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from iris_core.base.home import Home
from iris_core.config.file import put
from iris_core.config.scopes import load_config
from iris_core.operations.settings import edit_config
from iris_core.search import models

if TYPE_CHECKING:
    from iris_core.protocol.client import Status


def configured_model(home: Home) -> tuple[bool, str]:
    """Whether semantic search is on, and its model."""
    setting = load_config(home).iris.semantic
    return setting.enabled, models.anchored(setting.model, home.config.parent)


def enable_semantic(home: Home, progress: Callable[[int, int], None], model: str = "") -> Status | None:
    """Downloads `model` or the configured one first. `progress` gets bytes, and may raise to cancel."""
    from iris_core.search.download import download_model

    _, configured = configured_model(home)
    download_model(model or configured, home.cache, progress)

    def edit(document: Any) -> None:
        if model:
            put(document, ("iris", "semantic", "model"), model)
        put(document, ("iris", "semantic", "enabled"), True)

    return edit_config(home, edit)
