"""Shares indexes between sessions."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from iris_core.capability import Capability
from iris_core.search.index import Index


@dataclass(frozen=True)
class SemanticStatus:
    state: Literal["off", "loading", "indexing", "ready", "failed"]
    done: int = 0
    total: int = 0
    message: str = ""


class Library:
    def __init__(self, cache_dir: Path) -> None:
        self._cache_dir = cache_dir

    def index(self, capabilities: Sequence[Capability]) -> Index:
        return Index(capabilities)

    def use_model(self, model: str | None) -> None:
        pass

    def semantic_status(self) -> SemanticStatus:
        return SemanticStatus("off")

    def close(self) -> None:
        pass
