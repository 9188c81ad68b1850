import re
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QWheelEvent
from PySide6.QtTest import QTest

from iris_desktop.theme import blend, colors
from tests.desktop.invented import charted, grow, invent

LEFT = Qt.MouseButton.LeftButton


def at_step(chart, step, view=None):
    x = chart.area.view.mapViewToScene(QPointF(step, 0)).x()
    return QPointF(x, (view or chart.area.view).geometry().center().y()).toPoint()


def test_the_pointer_and_the_keyboard_move_through_a_session(ui, rig, tmp_path):
    session = invent(rig)
    page = charted(ui, "aperture")
    chart, state = page.chart, ui.state
    assert state.follow and state.step == 60

    QTest.mouseClick(chart.viewport(), LEFT, pos=at_step(chart, 20, chart.lanes.view))
    assert (state.step, state.follow) == (20, False) and state.capability in state.timeline.ids
    whole, *sizes, native = (
        int(re.sub(r"\D", "", line.split("\t")[1])) for line in chart.explain(QPointF(at_step(chart, 20)))[1:]
    )
    steps = state.timeline.steps
    assert native > whole == sum(sizes) == steps.input_tokens[19] + steps.cache_read_tokens[19]

    middle = QPointF(at_step(chart, 30))
    turn = (QPoint(), QPoint(0, 480), Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    ui.app.sendEvent(
        chart.viewport(),
        QWheelEvent(middle, chart.mapToGlobal(middle), *turn, Qt.ScrollPhase.NoScrollPhase, False),
    )
    before = chart.frame()
    assert chart.is_zoomed and before.low < 30 < before.high
    QTest.mousePress(chart.viewport(), LEFT, pos=middle.toPoint())
    for pixels in (20, 40, 60):
        ui.settle()
        QTest.mouseMove(chart.viewport(), middle.toPoint() + QPoint(pixels, 0))
    QTest.mouseRelease(chart.viewport(), LEFT, pos=middle.toPoint() + QPoint(60, 0))
    assert chart.frame().low < before.low and state.step == 20
    assert chart.lanes.view.viewRange()[0] == pytest.approx(chart.area.view.viewRange()[0])

    QTest.keyClick(chart, Qt.Key.Key_Right)
    assert state.step == 21
    QTest.keyClick(chart, Qt.Key.Key_End)
    grow(rig, session, 5)
    ui.wait(lambda: page.detail.detail.step == 65)
    assert chart.is_zoomed and chart.frame().high == pytest.approx(65.5)

    ui.click("By time")
    assert not chart.is_zoomed and chart.frame().low == state.timeline.steps.time[0]
    assert re.search(r">\s*\d\d:\d\d", ui.run(chart.picture(tmp_path / "chart.svg")).decode())
    ui.screenshot("by-time")


def test_heights_are_in_proportion_on_every_scale(ui, rig):
    invent(rig, capabilities=200)
    chart = charted(ui, "aperture").chart
    use, box = chart.series.use, chart.area.view.geometry().toRect()
    ground = (colors().surface, blend(colors().good, colors().surface, 0.09).name())

    def share_filled(name):
        picture = ui.screenshot(name, chart)
        column = [picture.pixelColor(at_step(chart, 55).x(), y) for y in range(box.top(), box.bottom())]
        blank = [any(abs(c.lightness() - QColor(g).lightness()) < 3 for g in ground) for c in column]
        # The grid's lines are one pixel thick.
        return 1 - next(y for y in range(len(blank)) if not any(blank[y : y + 4])) / len(blank)

    assert share_filled("native") == pytest.approx(use.tops[-1, 54] / use.native.max(), abs=0.04)
    chart.set_reach("sent")
    assert share_filled("sent") == pytest.approx(use.tops[-1, 54] / use.tops.max(), abs=0.04)


@pytest.mark.parametrize("name", ["aperture", "graph"])
def test_charts_export_as_png_and_svg(ui, rig, tmp_path, name):
    invent(rig, steps=1)
    chart = charted(ui, name).chart
    for action, path in zip(
        ui.named("Export chart").menu().actions(), ("chart.png", "chart.svg"), strict=True
    ):
        action.trigger()
        ui.choose_file(tmp_path / path)
        ui.wait((tmp_path / path).exists)
    assert QImage(str(tmp_path / "chart.png")).width() > 2 * chart.width()
    drawing = ElementTree.parse(tmp_path / "chart.svg").getroot()
    assert "pack:core" in "".join(drawing.itertext()) and drawing.find(".//{*}image") is None

    ui.named("Export chart").menu().actions()[0].trigger()
    ui.choose_file(tmp_path / "chart.svg" / "below a file.png")
    ui.wait(lambda: "Cannot write" in ui.notices[-1])
