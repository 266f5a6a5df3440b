"""The font that a chart is set in: ours, an installed one by its name, or a file."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from matplotlib import font_manager
from matplotlib.font_manager import FontEntry, fontManager
from matplotlib.ft2font import FT2Font

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.names import match, unknown
from worldwalker_sim.user_paths import user_path

MAIN = "DejaVu Sans"  # comes with matplotlib, so charts look the same everywhere
_KINDS = {"sans": MAIN, "sans-serif": MAIN, "serif": "DejaVu Serif", "monospace": "DejaVu Sans Mono"}
_ENDINGS = (".ttf", ".otf", ".ttc")
BOLD = 700


@dataclass(frozen=True)
class Typeface:
    family: str = MAIN
    style: str = "normal"
    stretch: str = "normal"
    weight: int = 400
    bold_weight: int = BOLD  # its own weight if the family has no bold, so that no viewer draws it wider than measured


def typeface_named(name: str | os.PathLike[str] | None) -> Typeface:
    if name is None:
        return Typeface()
    name = os.fspath(name)
    if name.lower().endswith(_ENDINGS):
        return _in_file(name)
    for path in installed():
        register(path)
    families = sorted({entry.name for entry in fontManager.ttflist if Path(entry.fname).is_file()})
    family = match(name, families, _KINDS)
    if family is None:
        raise Refusal(f"{unknown(name, families, 'font')} A .ttf or .otf file will do too.")
    faces = [entry for entry in fontManager.ttflist if entry.name == family]
    return _of(
        min(faces, key=lambda face: (face.style != "normal", face.stretch != "normal", abs(_weight(face) - 400)))
    )


def _in_file(name: str) -> Typeface:
    path = user_path(name)
    if not os.path.isfile(path):  # noqa: PTH113 (Path's raises on a name that is too long)
        raise Refusal(f"There is no font file {name}.")
    font = opened(str(path))
    if font is None:
        raise Refusal(f"Cannot read {name} as a font. Give a TrueType or OpenType file.")
    register(str(path.resolve()))
    return _of(font_manager.ttfFontProperty(font))


def _of(face: FontEntry) -> Typeface:
    has_bold = any(entry.name == face.name and _weight(entry) >= BOLD for entry in fontManager.ttflist)
    weight = _weight(face)
    return Typeface(face.name, face.style, face.stretch, weight, max(BOLD, weight) if has_bold else weight)


def _weight(face: FontEntry) -> int:
    return int(face.weight)


def opened(path: str) -> FT2Font | None:
    """None if charts cannot be set in it."""
    try:
        font = FT2Font(path)
    except (OSError, RuntimeError):
        return None
    return font if font.scalable else None


@cache
def installed() -> list[str]:
    # Not matplotlib's cached list: a font installed on our advice must be found.
    return sorted(font_manager.findSystemFonts(), key=lambda path: ("sans" not in path.lower(), "Bold" in path, path))


def register(path: str) -> None:
    if all(entry.fname != path for entry in fontManager.ttflist) and opened(path):
        fontManager.addfont(path)
