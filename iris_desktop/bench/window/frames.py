"""Frames, keystrokes and opening, on a large synthetic session; and how soon a real harness's step shows."""

import asyncio
import json
import random
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLineEdit, QTableView, QWidget

from iris_core.rig.replies import Call
from iris_core.rig.rig import Chat, Rig
from iris_desktop.app.desktop import Desktop, run_desktop
from iris_desktop.bench.window.probe import painted, until

LARGE = "large"
_STREAM_PAUSE, _FRAME_PAUSE = 0.2, 0.004
_RESULT_CHARS = 10_000_000
_LARGE_TOOL = """
    const line = (_, n) => `{"row":${n},"name":"订单 ${n}","note":"lorem ipsum dolor sit amet"}`;
    const text = Array.from({ length: args / 50 }, line).join('\\n').slice(0, args);
    const output = { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] };
    const parameters = { type: 'object' };
    ctx.tools.register({ name: 'dump', description: 'Dump', parameters, output, execute: async () => text });
"""
Figures = dict[str, dict[str, float]]


def _spread(name: str, seconds: list[float]) -> dict[str, float]:
    return {f"{name}_p{rank}": float(np.percentile(seconds, rank)) * 1000 for rank in (50, 95)}


async def _frames(
    widget: QWidget, act: Callable[[int], object], count: int, done: Callable[[], object] = lambda: True
) -> dict[str, float]:
    """From an input to the end of the frame that shows it."""
    wall, cpu = [], []
    for number in range(count):
        await asyncio.sleep(_FRAME_PAUSE)
        began = time.perf_counter(), time.thread_time()
        act(number)
        await painted(widget, done)
        wall.append(time.perf_counter() - began[0])
        cpu.append(time.thread_time() - began[1])
    return _spread("wall", wall) | _spread("cpu", cpu)


def _pan(view: Any, number: int) -> None:
    """To and fro, as a drag does."""
    view.translateBy(x=view.viewRect().width() / 100 * (1 if number % 8 < 4 else -1))


async def _page(desktop: Desktop, name: str) -> Any:
    desktop.state.navigate(name)
    await asyncio.sleep(2)
    return desktop.window.tabs.pages[name]


def _stream(chat: Chat, steps: int) -> asyncio.Future[Any]:
    def step(_: object) -> Call:
        time.sleep(_STREAM_PAUSE)
        return Call("read", {"file_path": "notes.txt"})

    return asyncio.wrap_future(chat.begin("Read the notes.", *[step] * steps))


async def _latency(desktop: Desktop, chat: Chat, steps: int) -> dict[str, float]:
    """From the harness's own time stamp of a request, to the frame whose chart holds that step."""
    await _stream(chat, 2)
    desktop.state.select_session(chat.id)
    chart = (await _page(desktop, "aperture")).chart
    seen, delays, streaming = chart.series.timeline.last, [], _stream(chat, steps)
    goal = seen + steps
    while seen < goal:
        await painted(chart, lambda seen=seen: chart.series.timeline.last > seen)  # type: ignore[misc]
        timeline = chart.series.timeline
        delays += (time.time() - timeline.steps.time[timeline.steps.step > seen]).tolist()
        seen = timeline.last
    await streaming
    return _spread("wall", delays)


async def _stall(act: Callable[[], object], widget: QWidget, done: Callable[[], object]) -> dict[str, float]:
    """From an input to the frame that is `done`, and the longest time without a response meanwhile."""
    beats: list[tuple[float, float]] = []

    def beat() -> None:
        beats.append((time.perf_counter(), time.process_time()))

    heart = QTimer(interval=2)
    heart.timeout.connect(beat)
    heart.start()
    beat()
    act()
    await painted(widget, done)
    beat()
    heart.stop()
    gaps = np.diff(beats, axis=0)
    names = ("wall", "cpu", "stall", "stall_cpu")
    figures = dict(zip(names, (*gaps.sum(axis=0).tolist(), *gaps.max(axis=0).tolist()), strict=True))
    return {name: seconds * 1000 for name, seconds in figures.items()}


async def _opening(desktop: Desktop, chat: Chat) -> dict[str, float]:
    """While another session streams."""
    chart, streaming = (await _page(desktop, "aperture")).chart, _stream(chat, 15)
    await asyncio.sleep(0.5)
    select = partial(desktop.state.select_session, LARGE)
    figures = await _stall(select, chart, lambda: chart.series.timeline.session.id == LARGE)
    await streaming
    return figures


async def _calls(desktop: Desktop, chat: Chat, count: int) -> Figures:
    """The large session has a call for each step."""
    state = desktop.state
    state.select_session(chat.id)
    page = await _page(desktop, "calls")
    table, header = page.table, page.table.horizontalHeader()
    chart = (await _page(desktop, "aperture")).chart
    state.select_session(LARGE)
    await painted(chart, lambda: chart.series.timeline.session.id == LARGE)
    await asyncio.sleep(1)
    opening = partial(state.navigate, "calls")
    figures = {"calls_open": await _stall(opening, table, lambda: table.listing.calls.sessions[0] == LARGE)}
    bar = table.verticalScrollBar()
    places = random.Random(0).sample(range(bar.maximum()), min(count, bar.maximum()))
    figures["calls_scroll"] = await _frames(table, lambda n: bar.setValue(places[n]), len(places))
    typed = [word[:length] for word in ("create_inv", "github") for length in range(1, len(word) + 1)]
    figures["calls_keystroke"] = await _frames(
        table,
        lambda n: page.query.setText(typed[n % len(typed)]),
        count,
        lambda: table.listing.wanted.words == page.query.text(),
    )
    page.query.clear()
    figures["calls_sort"] = await _frames(
        table,
        lambda n: header.setSortIndicator((2, 5, 6)[n % 3], Qt.SortOrder.AscendingOrder),
        count,
        lambda: table.listing.wanted.order == table.order[0],
    )
    return figures


async def _large_result(desktop: Desktop, rig: Rig) -> dict[str, float]:
    def call() -> Chat:
        rig.harnesses[-1].evaluate(_LARGE_TOOL, _RESULT_CHARS)
        rig.configure("iris.pinned", ["tool:dump"])
        chat = rig.chat()
        chat.say("Dump it.", Call("dump"))
        return chat

    desktop.state.select_session((await asyncio.to_thread(call)).id)
    page = await _page(desktop, "calls")
    result = page.detail.result
    await until(lambda: len(page.table.starts) == 2)
    return await _stall(
        partial(page.table.selectRow, 0), result.editor, lambda: len(result.text) == _RESULT_CHARS
    )


async def _interactions(desktop: Desktop, count: int) -> Figures:
    state, figures = desktop.state, {}
    steps = random.Random(0).sample(range(1, state.step), count)
    page = await _page(desktop, "aperture")
    figures["scrub"] = await _frames(page.chart, lambda n: page.scrubber.slider.setValue(steps[n]), count)
    page.chart.area.view.scaleBy(x=0.8)
    figures["pan"] = await _frames(page.chart, lambda n: _pan(page.chart.area.view, n), count)
    page = await _page(desktop, "graph")
    figures["graph_scrub"] = await _frames(
        page.chart, lambda n: page.scrubber.slider.setValue(steps[n]), count
    )
    bar = page.chart.scroll_bar
    for name in ("graph_pan", "graph_pan_zoomed"):
        figures[name] = await _frames(page.chart, lambda n: bar.setValue(7 * (n + 1)), count)
        page.chart.toggle_all()
    page = await _page(desktop, "capabilities")
    field = next(each for each in page.findChildren(QLineEdit, "search") if each.isVisible())
    table = next(each for each in page.findChildren(QTableView) if each.isVisible())
    typed = [
        word[:length] for word in ("create_inv", "github", "mail3/sy") for length in range(1, len(word) + 1)
    ]
    figures["keystroke"] = await _frames(table, lambda n: field.setText(typed[n % len(typed)]), count)
    return figures


def main(root: Path, count: int) -> None:
    async def measure(desktop: Desktop) -> None:
        await until(lambda: desktop.state.status)
        figures = {"latency": await _latency(desktop, chat, count), "open": await _opening(desktop, chat)}
        figures |= await _interactions(desktop, count) | await _calls(desktop, chat, count)
        print(json.dumps(figures | {"result_open": await _large_result(desktop, rig)}), flush=True)

    with Rig(root) as rig:
        (rig.workspace / "notes.txt").write_text("Nothing new.", encoding="utf-8")
        # Otherwise the harness would put most of a large result into a file.
        rig.start({"id": "spill-policy", "disabled": True})
        chat = rig.chat()
        run_desktop(rig.home, script=measure)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
