"""The report's section on tasks that a model solved by itself."""

from collections.abc import Callable, Iterator

from iris_core.protocol.names import mode_name
from iris_desktop.bench.figures import ROUTE_NAMES
from iris_desktop.bench.intervals import Estimate, quotient, wilson
from iris_desktop.bench.markdown import table
from iris_desktop.bench.records import Attempt, LivePair, Results

_Tasks = list[list[LivePair]]


def sections(results: Results) -> Iterator[str]:
    pairs = results.of(LivePair)
    if not pairs:
        return
    by_task: dict[str, list[LivePair]] = {}
    for pair in pairs:
        by_task.setdefault(pair.task, []).append(pair)
    tasks, first = list(by_task.values()), pairs[0]
    price = results.header.prices[first.route]
    yield (
        f"{len(pairs)} pairs of sessions on {len(tasks)} tasks, in {mode_name(first.mode)} mode on "
        f"{ROUTE_NAMES[first.route]}. Figures are means for a session, with 95% intervals in brackets."
    )
    hidden = [task for task in tasks if task[0].hidden]
    rows = [
        _solved("Solved", tasks),
        *([_solved("Solved, of those that need a hidden tool", hidden)] if hidden else []),
    ]
    rows += [
        _compared("Cost, US dollars", tasks, lambda a: price.of(a.input, a.cached, a.output) / 1e6, 4),
        _compared("Model steps", tasks, lambda attempt: attempt.steps, 1),
        _compared("Seconds", tasks, lambda attempt: attempt.seconds, 1),
    ]
    yield table(("Measure",), ("Native", "Iris", "Iris against native"), rows)
    counts = zip(by_task, *_totals(tasks, _passed), map(len, tasks), strict=True)
    lost = [row for row in counts if row[2] < row[1]]
    yield "Tasks that Iris solved less often:" if lost else "Iris solved no task less often than native."
    if lost:
        yield table(("Task",), ("Native", "Iris", "Of"), lost)


def _passed(attempt: Attempt) -> float:
    return attempt.passed


def _totals(tasks: _Tasks, value: Callable[[Attempt], float]) -> tuple[list[float], list[float]]:
    native = [sum(value(pair.native) for pair in task) for task in tasks]
    return native, [sum(value(pair.iris) for pair in task) for task in tasks]


def _solved(label: str, tasks: _Tasks) -> tuple[str, ...]:
    (native, iris), repeats = _totals(tasks, _passed), [len(task) for task in tasks]
    shares = (_shown(wilson(sum(side) / sum(repeats), len(tasks)), "z.0%") for side in (native, iris))
    gain = quotient([100 * (b - a) for a, b in zip(native, iris, strict=True)], repeats)
    return label, *shares, f"{_shown(gain, '+z.0f')} points"


def _compared(label: str, tasks: _Tasks, value: Callable[[Attempt], float], digits: int) -> tuple[str, ...]:
    (native, iris), repeats = _totals(tasks, value), [len(task) for task in tasks]
    means = (_shown(quotient(side, repeats), f".{digits}f") for side in (native, iris))
    return label, *means, f"{_shown(quotient(iris, native), '.2f')} times" if all(native) else "unknown"


def _shown(estimate: Estimate, style: str) -> str:
    return f"{estimate.value:{style}} ({estimate.low:{style}} to {estimate.high:{style}})"
