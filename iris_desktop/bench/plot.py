"""The report's plot: each session's ratios to the native harness, as SVG."""

import math
from collections.abc import Callable
from html import escape

from iris_core.protocol.names import mode_name
from iris_desktop.bench import figures
from iris_desktop.bench.figures import ROUTE_NAMES, Versus
from iris_desktop.bench.records import Pair, Results

_LABELS, _PANEL, _GAP, _ROW, _TOP = 330, 200, 26, 17, 74
_LEAST, _MOST = 0.001, 4.0
_TICKS = (0.001, 0.01, 0.1, 1)
_COLOURS = {"deepseek-flash": "#0072b2", "deepseek-v4-pro": "#d55e00"}


def draw(results: Results) -> str:
    panels: dict[str, Callable[[Pair], Versus | None]] = {
        "First request": figures.first_request,
        "Bill": lambda pair: figures.bill(pair, results.header.prices) if pair.case.steps > 1 else None,
        "Median step time": lambda pair: figures.step_time([pair]),
    }
    rows: dict[str, list[Pair]] = {}
    for pair in results.of(Pair):
        if not pair.case.cold:
            length = f", {pair.case.steps} steps" if pair.case.steps > 1 else ""
            label = f"{figures.catalog_name(pair.catalog)}: {mode_name(pair.case.mode)}{length}"
            rows.setdefault(label, []).append(pair)
    width, bottom = _LABELS + len(panels) * (_PANEL + _GAP), _TOP + len(rows) * _ROW
    title = "Iris as a ratio to the native harness. Left of the line, Iris wins."
    shapes = [
        f'<rect width="{width}" height="{bottom + 30}" fill="#fff"/>',
        _text(12, 24, title, "start", 14),
    ]
    for place, (route, name) in enumerate(ROUTE_NAMES.items()):
        left = width - 170 + place * 70
        shapes += [_dot(left, 20, route), _text(left + 9, 24, name, "start")]
    for place, label in enumerate(rows):
        top = _TOP + place * _ROW
        shapes += [f'<rect y="{top}" width="{width}" height="{_ROW}" fill="#f3f4f6"/>'] * (1 - place % 2)
        shapes.append(_text(_LABELS - 16, top + 12, label, "end"))
    for column, (name, measure) in enumerate(panels.items()):
        left = _LABELS + column * (_PANEL + _GAP)
        shapes.append(_text(left + _PANEL / 2, _TOP - 14, name, "middle", 13))
        for tick in _TICKS:
            x, colour = _position(left, tick), "#111" if tick == 1 else "#d1d5db"
            shapes.append(f'<path d="M{x} {_TOP}V{bottom}" stroke="{colour}"/>')
            shapes.append(_text(x, bottom + 16, str(tick), "middle"))
        for place, pairs in enumerate(rows.values()):
            for pair in pairs:
                if versus := measure(pair):
                    y = _TOP + (place + 0.5) * _ROW
                    shapes.append(_dot(_position(left, versus.ratio), y, pair.case.route))
    frame = f'viewBox="0 0 {width} {bottom + 30}" font-family="sans-serif" role="img"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {frame}><title>{title}</title>'
    return "\n".join([opening, *shapes, "</svg>\n"])


def _position(left: int, ratio: float) -> float:
    share = math.log(min(max(ratio, _LEAST), _MOST) / _LEAST) / math.log(_MOST / _LEAST)
    return round(left + share * _PANEL, 1)


def _text(x: float, y: float, text: str, anchor: str, size: int = 11) -> str:
    shown = escape("".join(filter(str.isprintable, text)))
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" font-size="{size}" fill="#111">{shown}</text>'


def _dot(x: float, y: float, route: str) -> str:
    """A dot and a ring, so that both routes show where they coincide."""
    colour = _COLOURS[route]
    look = f'r="3" fill="{colour}"' if "flash" in route else f'r="5" fill="none" stroke="{colour}"'
    return f'<circle cx="{x}" cy="{y}" {look}/>'
