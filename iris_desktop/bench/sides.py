"""Two real harnesses that differ only in Iris."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Literal

from iris_core.rig.rig import Rig, temporary_rig

Side = Literal["native", "iris"]


def in_order(number: int) -> tuple[Side, Side]:
    """The sides take turns at going first, so that a drift in the machine's speed favours neither."""
    return ("iris", "native") if number % 2 else ("native", "iris")


@contextmanager
def two_rigs() -> Iterator[dict[Side, Rig]]:
    with ExitStack() as stack:
        yield {side: stack.enter_context(temporary_rig()) for side in in_order(0)}
