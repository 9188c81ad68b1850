"""Fetches an embedding model from the model hub."""

from collections.abc import Callable
from pathlib import Path


def download_model(model: str, cache_dir: Path, progress: Callable[[int, int], None]) -> None:
    raise NotImplementedError
