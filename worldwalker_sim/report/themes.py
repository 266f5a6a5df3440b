"""The one visual style, in three themes. The hues are Okabe and Ito's, which colour-blind readers can tell apart."""

from dataclasses import dataclass

from worldwalker_sim.errors import Refusal
from worldwalker_sim.report.numbers import listed

# Colour never carries a meaning alone: each series also has its own marker, dashes or hatching.
MARKERS = ("o", "s", "^", "D", "v", "P", "X")
DASHES = ((), (5, 1.5), (1, 1.2), (5, 1.5, 1, 1.5), (2.5, 1.2), (8, 2), (4, 1.2, 1, 1.2, 1, 1.2))
HATCHES = (None, "////", "....", "\\\\\\\\", "xxxx", "----", "||||")


@dataclass(frozen=True)
class Theme:
    paper: str
    ink: str
    faint: str  # lesser text
    rule: str  # grid lines
    band: str  # every other row
    series: tuple[str, ...]
    scale: tuple[str, ...]  # from little to much
    diverging: tuple[str, ...]  # from bad through even to good
    severity: tuple[str, ...]  # from mild to grave
    fills: tuple[str, ...] = ()  # for bars, where the lines' colours will not do

    def colour(self, number: int) -> str:
        return self.series[number % len(self.series)]


THEMES = {
    "light": Theme(
        paper="#ffffff",
        ink="#1c2128",
        faint="#565f6b",
        rule="#d9dde3",
        band="#f4f6f8",
        series=("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#444444"),
        scale=("#f5f9fc", "#a9cfe8", "#3d94c8", "#08406e"),
        diverging=("#9c3d00", "#eb9a5c", "#f7f7f5", "#6fb1dc", "#08508a"),
        severity=("#e3edf4", "#fbdf9d", "#f2a154", "#cf5430", "#822047", "#26102e"),
    ),
    "dark": Theme(
        paper="#14181d",
        ink="#e9edf2",
        faint="#a5afbc",
        rule="#363e48",
        band="#1c2229",
        series=("#56b4e9", "#f08a3c", "#2cc49a", "#e098c1", "#f0e442", "#7f8cf0", "#cccccc"),
        scale=("#1b242e", "#1c5178", "#4a9fd3", "#cde8f8"),
        diverging=("#ffb070", "#a3521a", "#262b32", "#22689a", "#93d0f5"),
        severity=("#2d3a47", "#5a3f78", "#a2457a", "#e0664f", "#f7ac55", "#fcf0b8"),
    ),
    "print": Theme(
        paper="#ffffff",
        ink="#000000",
        faint="#404040",
        rule="#cccccc",
        band="#f3f3f3",
        series=("#000000", "#666666", "#333333", "#808080", "#000000", "#666666", "#333333"),
        scale=("#fafafa", "#202020"),
        diverging=("#fafafa", "#202020"),
        severity=("#eeeeee", "#101010"),
        fills=("#505050", "#d8d8d8", "#ffffff", "#b0b0b0", "#eeeeee", "#c4c4c4", "#ffffff"),
    ),
}


def theme_named(name: str) -> Theme:
    if name not in THEMES:
        raise Refusal(f"There is no theme {name!r}. Choose {listed(THEMES, 'or')}.")
    return THEMES[name]
