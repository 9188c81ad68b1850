"""How often a process of Iris searches for garbage."""

import atexit
import gc

_NEW_OBJECTS = 10_000


def collect_seldom() -> None:
    """Most objects are the modules'. Searching them would be a tenth of a start, and a tenth of an exit."""
    gc.set_threshold(_NEW_OBJECTS)
    atexit.register(gc.freeze)
