"""The light and the dark palette. States follow Okabe and Ito's colour-blind-safe hues."""

import colorsys
import zlib
from dataclasses import dataclass
from typing import Literal

from iris_core.protocol.ids import Id

Tone = Literal["neutral", "accent", "good", "warn", "bad"]
# kind: (first hue, range of hues, saturation). Packs are purples, servers greens, results reds and browns.
_HUES = {"pack": (220, 96, 0.55), "mcp": (85, 90, 0.5), "results": (345, 55, 0.36)}
_STEPS = 7
# What most often shares a chart has a place of its own, since two hashes may fall close: (shade, hue).
_PLACES = {
    "pack:core": (0, 2), "pack:skills": (2, 6), "pack:subagents": (1, 0), "pack:schedule": (0, 6),
    "pack:workflow": (2, 2), "pack:creator": (1, 4), "pack:jobs": (0, 0), "pack:goals": (0, 4),
    "results:tool:read": (0, 0), "results:tool:bash": (1, 5), "results:tool:pwsh": (1, 5),
    "results:tool:grep": (2, 0), "results:tool:run_code": (2, 3), "results:tool:web_fetch": (0, 6),
    "results:iris_search": (2, 6), "results:iris_activate": (0, 3),
}  # fmt: skip


@dataclass(frozen=True)
class Palette:
    window: str
    surface: str
    """Cards, fields and tables."""
    raised: str
    """Hovered rows, tracks and quiet fills on a surface."""
    border: str
    outline: str
    """The edge of a control."""
    text: str
    muted: str
    faint: str
    accent: str
    accent_hover: str
    on_accent: str
    selection: str
    good: str
    warn: str
    bad: str
    lightness: float
    """Of the darkest colour that `of` gives."""
    notes: str
    messages: str
    results: str
    remainder: str
    """For all the series that have no colour of their own."""
    hidden: str
    carded: str
    staged: str
    visible: str
    called: str

    def tone(self, tone: Tone) -> str:
        return self.muted if tone == "neutral" else str(getattr(self, tone))

    def of(self, name: str) -> str:
        """The colour of a pack, a server or a tool's results. It follows from the id, so it never changes."""
        start, width, saturation = _HUES.get(Id(name).kind, _HUES["mcp"])
        shade, hue = _PLACES.get(name) or divmod(zlib.crc32(name.encode()) % (3 * _STEPS), _STEPS)
        channels = colorsys.hls_to_rgb(
            (start + width * hue / (_STEPS - 1)) / 360, self.lightness + 0.13 * shade, saturation
        )
        return "#" + bytes(round(255 * channel) for channel in channels).hex()

    def state(self, name: str) -> str:
        """The colour of a capability's state; those that are out of sight share one."""
        if name in ("carded", "staged", "visible", "called"):
            return str(getattr(self, name))
        return self.bad if name == "denied" else self.hidden


LIGHT = Palette(
    window="#f4f5f8",
    surface="#ffffff",
    raised="#eef0f5",
    border="#e2e5ec",
    outline="#cdd2dd",
    text="#1b1e28",
    muted="#5c6375",
    faint="#959cad",
    accent="#5548d9",
    accent_hover="#463ac0",
    on_accent="#ffffff",
    selection="#e8e6fb",
    good="#087a5b",
    warn="#96600a",
    bad="#c03d12",
    lightness=0.36,
    notes="#b5ab2a",
    messages="#6f8296",
    results="#d9c3ad",
    remainder="#8ea2cf",
    hidden="#858da0",
    carded="#e69f00",
    staged="#cc79a7",
    visible="#74bdea",
    called="#3a2fb0",
)

DARK = Palette(
    window="#111319",
    surface="#1a1d26",
    raised="#252935",
    border="#292d3a",
    outline="#3b4152",
    text="#e8eaf1",
    muted="#a0a7b9",
    faint="#687085",
    accent="#9a91ff",
    accent_hover="#b0a9ff",
    on_accent="#14112e",
    selection="#2d2b52",
    good="#45cba0",
    warn="#efb64d",
    bad="#ff8a63",
    lightness=0.48,
    notes="#d6cd52",
    messages="#8397ab",
    results="#7d6a58",
    remainder="#5d6f9e",
    hidden="#8f98ad",
    carded="#eeb036",
    staged="#dc8fba",
    visible="#3585c6",
    called="#e4e0ff",
)
