"""Finding fonts for whatever script a name is written in, and measuring text in them."""

import logging
import re
from collections.abc import Iterable
from functools import cache

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import FT2Font
from matplotlib.textpath import text_to_path

from worldwalker_sim.report import direction
from worldwalker_sim.report.text import printable

MAIN = "DejaVu Sans"  # comes with matplotlib, so charts look the same everywhere
SAFETY = 1.04  # hinting makes small text a little wider than its outline


@cache
def _open(path: str) -> FT2Font | None:
    try:
        font = FT2Font(path)
    except (OSError, RuntimeError):
        return None
    return font if font.scalable else None


@cache
def _installed() -> list[str]:
    # Not matplotlib's cached list: a font installed on our advice must be found.
    return sorted(font_manager.findSystemFonts(), key=lambda path: ("sans" not in path.lower(), "Bold" in path, path))


@cache
def _family_with(character: str) -> str | None:
    main = _open(str(font_manager.findfont(MAIN)))
    if main and main.get_char_index(ord(character)):
        return MAIN
    for path in _installed():
        font = _open(path)
        if font and font.get_char_index(ord(character)):
            if all(entry.fname != path for entry in font_manager.fontManager.ttflist):
                font_manager.fontManager.addfont(path)
            return font.family_name
    logging.getLogger("worldwalker").warning(
        "No installed font has %s (U+%04X), so charts show a box for it. The Noto fonts cover most scripts.",
        character,
        ord(character),
    )
    return None


def font_for(text: str, size: float, bold: bool = False) -> FontProperties:
    others = dict.fromkeys(_family_with(character) for character in text if not character.isascii())
    families = [MAIN, *(family for family in others if family and family != MAIN)]
    return FontProperties(family=families, size=size, weight="bold" if bold else "normal")


@cache
def width_of(text: str, size: float, bold: bool = False) -> float:
    """In inches."""
    points, _, _ = text_to_path.get_text_width_height_descent(text, font_for(text, size, bold), ismath=False)
    return SAFETY * float(points) / 72


def widest(lines: Iterable[str], size: float) -> float:
    return max((width_of(line, size) for line in lines), default=0.0)


def wrap(text: object, width: float, size: float, bold: bool = False) -> list[str]:
    """Lines ready to draw, no wider than `width` inches."""
    whole = printable(text).strip()
    right_to_left = direction.is_right_to_left(whole)
    return [direction.marked(line, right_to_left) for line in _lines(whole, width, size, bold)]


def _lines(whole: str, width: float, size: float, bold: bool) -> list[str]:
    """A word is broken only if it is too long for a line of its own."""
    if not whole or width_of(whole, size, bold) <= width:
        return [whole] if whole else []
    lines = [""]
    for word in re.split(" +", whole):
        joined = f"{lines[-1]} {word}".strip()
        if width_of(joined, size, bold) <= width:
            lines[-1] = joined
            continue
        lines.append("")
        if width_of(word, size, bold) <= width:
            lines[-1] = word
            continue
        for character in word:
            if lines[-1] and width_of(lines[-1] + character, size, bold) > width:
                lines.append("")
            lines[-1] += character
    return [line for line in lines if line]
