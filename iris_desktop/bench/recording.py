"""What recording contents adds to a step of the real harness."""

import time
from statistics import median, quantiles
from typing import NamedTuple

import psutil

from iris_core.rig.replies import Call
from iris_core.rig.rig import Chat, Rig, temporary_rig
from iris_desktop.bench.processes import cpu_seconds

SETTINGS = {"off": {"hold": False}, "held": {"hold": True}, "kept": {"hold": True, "keep": True}}
_STEPS_PER_TURN = 12
_PAUSE = 0.15


class StepCost(NamedTuple):
    result_size: int
    contents: str
    off_ms: float
    ms: float
    ratio: float
    """The median of the rounds' ratios."""
    low: float
    high: float
    """The middle half of those ratios lies between `low` and `high`."""
    cpu_ratio: float
    """Of all the CPU time of the harness and the bridge, which a busy machine disturbs far less."""


def measure(rounds: int, sizes: tuple[int, ...]) -> list[StepCost]:
    """The model answers at once, so the step is all harness: the least favourable case."""
    with temporary_rig() as rig:
        rig.start()
        return [cost for size in sizes for cost in _measure(rig, rounds, size)]


def _measure(rig: Rig, rounds: int, size: int) -> list[StepCost]:
    times: dict[str, list[float]] = {name: [] for name in SETTINGS}
    names, cpu = list(SETTINGS), dict.fromkeys(SETTINGS, 0.0)
    # The first round only warms up. The settings take turns at going first.
    for number in range(rounds + 1):
        for name in names[number % 3 :] + names[: number % 3]:
            rig.configure("iris.contents", SETTINGS[name])
            ms, spent = _turn(rig, rig.chat(), size)
            times[name].append(ms)
            cpu[name] += spent * bool(number)
    costs = []
    for name in names[1:]:
        ratios = [on / off for on, off in zip(times[name][1:], times["off"][1:], strict=True)]
        low, ratio, high = quantiles(ratios)
        medians = median(times["off"][1:]), median(times[name][1:])
        costs.append(StepCost(size, name, *medians, ratio, low, high, cpu[name] / cpu["off"]))
    return costs


def _turn(rig: Rig, chat: Chat, size: int) -> tuple[float, float]:
    """The mean step in milliseconds, so that work which is put off counts too, and the CPU seconds."""
    for step in range(_STEPS_PER_TURN):
        line = f"{chat.id} {step} lorem ipsum dolor sit amet\n"
        (rig.workspace / f"{step}.txt").write_text(line * (size // len(line)), encoding="utf-8")
    chat.say("Hello")
    time.sleep(_PAUSE)
    reads = (Call("read", {"file_path": f"{step}.txt"}) for step in range(_STEPS_PER_TURN))
    status = rig.ask()
    processes = [psutil.Process(pid) for pid in (status.pid, status.harnesses[0].pid)]
    before = cpu_seconds(processes)
    requests = chat.say("Read them.", *reads)
    time.sleep(_PAUSE)
    cpu = cpu_seconds(processes) - before
    return (requests[-1].received - requests[0].received) * 1000 / _STEPS_PER_TURN, cpu
