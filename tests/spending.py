"""Sessions whose cost is easy to work out."""

from iris_core.journal.rows import SessionRow, StepRow
from iris_core.journal.writer import Batch


def spend_on(journal, session, *times, project="shop", parent=None, imported=False, **step):
    """A step at each time, of a million tokens that all miss the cache. `step` replaces fields of each."""
    origin = parent and "subagent"
    row = SessionRow(
        session, "web", parent, origin, "standard", project, "", False, times[0], times[-1], len(times), ""
    )
    sizes = {"system": 10, "sdk": 0, "schemas": 10, "context": 0, "notes": 0, "history": 10, "native": 20}
    usage = {"seconds": 1.0, "input_tokens": 1_000_000, "cache_read_tokens": 0, "output_tokens": 0}
    first = StepRow(1, 0, 1, "deepseek-flash", False, 1, 1, **sizes, **usage, provider="deepseek-official")
    steps = [first._replace(step=number, time=time, **step) for number, time in enumerate(times, 1)]
    journal.write(row._replace(project=project, imported=imported), Batch(steps=steps))
