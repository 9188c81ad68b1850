"""The light and the dark palette. Series and states follow Okabe and Ito's colour-blind-safe hues."""

from dataclasses import dataclass
from typing import Literal

Tone = Literal["neutral", "accent", "good", "warn", "bad"]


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
    series: tuple[str, ...]
    remainder: str
    """For all the series that have no colour of their own."""
    carded: str
    staged: str
    visible: str
    called: str

    def tone(self, tone: Tone) -> str:
        return self.muted if tone == "neutral" else str(getattr(self, tone))

    def category(self, index: int) -> str:
        return self.series[index % len(self.series)]

    def state(self, name: str) -> str:
        """The colour of a capability's state; those that are out of sight share one."""
        if name in ("carded", "staged", "visible", "called"):
            return str(getattr(self, name))
        return self.bad if name == "denied" else self.faint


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
    series=("#5f55dc", "#4fb0e6", "#e69f00", "#009e73", "#cc79a7", "#0b6aa8", "#d55e00", "#b5ab2a"),
    remainder="#8ea2cf",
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
    series=("#8b82f7", "#5cbcf0", "#eeb036", "#25b78e", "#dc8fba", "#3585c6", "#ea7636", "#d6cd52"),
    remainder="#5d6f9e",
    carded="#eeb036",
    staged="#dc8fba",
    visible="#3585c6",
    called="#e4e0ff",
)
