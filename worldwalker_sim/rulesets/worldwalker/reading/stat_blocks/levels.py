"""Levels as a post writes them: `Great`, `Great [+2]`, `+2 (Great)`, `Good+M`, `-1`."""

import re

from ...model.ladder import LADDER, TERRIBLE
from ..words import read_rated

WORD = rf"\b(?:{'|'.join(LADDER)})\b(?: ?[+-] ?M\b)?+"
NUMBER = r"(?<![\w+-])[+-][0-7]\b(?![.,/-]\d)"
LEVEL = rf"(?:{WORD}|{NUMBER}|(?<![\w+-])0\b)"
_WORD_AND_NUMBER = re.compile(rf"(?i)(?P<word>{WORD}) ?(?P<number>\([+-]?\d\)|\[[+-]?\d\]|/ ?[+-]?\d\b|[+-]\d\b| 0\b)")
_NUMBER_AND_WORD = re.compile(rf"(?i)(?P<number>{NUMBER}|\b0) ?(?P<word>\({WORD}\)|{WORD})")
_BRACKETED = re.compile(rf"(?i)^[(\[]({LEVEL})[)\]]")
_ARROW = re.compile(r"\s*(?:-+>|=>|[→⇒➔➜»])\s*")
#: Emoji, and the bullets of word processors and keyboards.
_ORNAMENT = re.compile(r"^(?:[^\w(\['\"+●○☐☒■□-]+|o )(?=[^\W\d]{2})")


def with_plain_levels(text: str) -> str:
    """The text without ornaments, and with a level that is given both as a word and as a number left as the word."""
    text = _ARROW.sub(": ", _ORNAMENT.sub("", text))
    return _BRACKETED.sub(r"\1", _NUMBER_AND_WORD.sub(_word_alone, _WORD_AND_NUMBER.sub(_word_alone, text)))


def _word_alone(found: re.Match[str]) -> str:
    word = found["word"].strip("()")
    return word if read_rated(word).level == int(found["number"].strip("()[]/ ")) else found[0]


def level_of(text: str) -> str | None:
    """The level in words, if the text is nothing else."""
    text = with_plain_levels(text).rstrip(":- ")
    if not re.fullmatch(LEVEL, text, re.IGNORECASE) or (not text[0].isalpha() and int(text) < TERRIBLE):
        return None
    return str(read_rated(text))
