"""Finding fonts for whatever script a name is written in, and measuring text in them."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from worldwalker_sim.report import direction
from worldwalker_sim.report.charts.typefaces import Typeface, installed, opened, register
from worldwalker_sim.report.text import printable

SAFETY = 1.04  # a viewer that hints small text draws it a little wider than its outline

_chosen: ContextVar[Typeface] = ContextVar("typeface")
_opened = cache(opened)


@contextmanager
def set_in(face: Typeface) -> Iterator[None]:
    """Text is measured and written in this font meanwhile."""
    token = _chosen.set(face)
    try:
        yield
    finally:
        _chosen.reset(token)


def _properties(face: Typeface, families: list[str], size: float = 10, bold: bool = False) -> FontProperties:
    weight = face.bold_weight if bold else face.weight
    return FontProperties(family=families, style=face.style, weight=weight, stretch=face.stretch, size=size)  # type: ignore[arg-type]


@cache
def _family_with(character: str, face: Typeface) -> str | None:
    own = font_manager.get_font(font_manager.findfont(_properties(face, [face.family])))
    if own.get_char_index(ord(character)):
        return face.family
    if face != Typeface():
        return _family_with(character, Typeface())
    for path in installed():
        font = _opened(path)
        if font and font.get_char_index(ord(character)):
            register(path)
            return font.family_name
    logging.getLogger("worldwalker").warning(
        "No installed font has %s (U+%04X), so charts show a box for it. The Noto fonts cover most scripts.",
        character,
        ord(character),
    )
    return None


def font_for(text: str, size: float, bold: bool = False) -> FontProperties:
    face = _chosen.get()
    others = dict.fromkeys(_family_with(character, face) for character in text)
    families = [face.family, *(family for family in others if family and family != face.family)]
    return _properties(face, families, size, bold)


def is_truetype(font: FontProperties) -> bool:
    """Whether every family that it draws on is."""
    files = (font_manager.findfont(FontProperties(family=[family])) for family in font.get_family())
    return all(file.lower().endswith(".ttf") for file in files)


def width_of(text: str, size: float, bold: bool = False) -> float:
    """In inches."""
    return size * _width_per_point(text, bold, _chosen.get())


@cache
def _width_per_point(text: str, bold: bool, _face: Typeface) -> float:
    points, _, _ = text_to_path.get_text_width_height_descent(text, font_for(text, 1, bold), ismath=False)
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
    width += 1e-6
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
