"""Right-to-left names, such as Hebrew and Arabic ones, in our left-to-right sentences.

Left to itself, such a name turns round a line that it begins, and carries off the figures and the names that follow it.
So each is set apart, and whatever is between them stays in our order.
"""

import re
import unicodedata

_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_WORD = f"[{_LETTERS}][{_LETTERS}\u0300-\u036f\u200c\u200d\u200f]*+"
# Hebrew writes some sounds with an apostrophe, which can end a name.
_NAME = re.compile(rf"""({_WORD}(?:(?:['’] ?| \d+ |[ "_-]){_WORD})*(?:(?<=[\u05d2\u05d6\u05e5])['’](?!\w))?)""")
_LEFT_TO_RIGHT_MARK, _RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"


def is_right_to_left(text: str) -> bool:
    """Whether all its letters are: then none of the words are ours, and its punctuation reads that way too."""
    return bool(_NAME.search(text)) and all(unicodedata.bidirectional(character) != "L" for character in text)


def parts(line: str, right_to_left: bool) -> list[str]:
    """The line cut up so that every second part reads from right to left."""
    return ["", line, ""] if right_to_left else _NAME.split(line)


def marked(line: str, right_to_left: bool) -> str:
    """The line with Unicode's invisible direction marks around those parts. A name alone needs none."""
    if _NAME.fullmatch(line) and line[-1].isalpha():
        return line
    before, after = _LEFT_TO_RIGHT_MARK + _RIGHT_TO_LEFT_MARK, _RIGHT_TO_LEFT_MARK + _LEFT_TO_RIGHT_MARK
    pieces = enumerate(parts(line, right_to_left))
    return "".join(before + part + after if number % 2 else part for number, part in pieces)
