"""How Iris looks: colours by meaning, one spacing scale, one type scale."""

from iris_desktop.theme.look import GAP, MARGIN, PAD, TIGHT, apply_theme, blend, colors, font, icon, tint
from iris_desktop.theme.palette import Palette, Tone

__all__ = [
    "GAP",
    "MARGIN",
    "PAD",
    "TIGHT",
    "Palette",
    "Tone",
    "apply_theme",
    "blend",
    "colors",
    "font",
    "icon",
    "tint",
]
