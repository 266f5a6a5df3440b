"""How a post shows the state a character is in: `4/6`, `●●○`, `[X][ ]`, `2 lost`."""

import re
from typing import NamedTuple

_BOX = re.compile(r"(?i)\[\s*x\s*\]|\(\s*x\s*\)|(?P<empty>\[[ _]*\]|\([ _]*\)|[○◯☐□⚪o])|[●⬤☒☑■⚫⊗✗✘x]")
_COUNT = re.compile(
    r"(?i)(?P<before>lost|spent|used|down|-)? ?(?P<count>[0-9]{1,2})(?: ?(?:/|of|out of) ?(?P<total>[0-9]{1,2}))?"
    r"(?: ?(?:pips?|points?|hero points?|[hxf]p))?(?: (?P<after>lost|spent|used|left|remaining))?"
)


class Gauge(NamedTuple):
    """A count of pips, points or wound boxes."""

    number: int
    total: int | None
    #: True if the count is of what is gone, False if of what is left, None if the post does not say.
    is_gone: bool | None
    is_drawn: bool = False

    def gone(self, total: int) -> int:
        return self.number if self.is_gone else total - self.number

    def left(self) -> int | None:
        if not self.is_gone:
            return self.number
        return None if self.total is None else self.total - self.number


def read_gauge(text: str) -> Gauge | None:
    """A filled box is a wound taken or a pip lost, as on the rulebook's tracks."""
    text = text.strip()
    boxes = list(_BOX.finditer(text))
    if boxes and not _BOX.sub("", text).strip(" /[]"):
        return Gauge(sum(not box["empty"] for box in boxes), len(boxes), is_gone=True, is_drawn=True)
    found = _COUNT.fullmatch(text.strip("()[] "))
    if not found or (found["total"] and int(found["count"]) > int(found["total"])):
        return None
    word = (found["before"] or found["after"] or "").lower()
    is_gone = word not in ("left", "remaining") if word else None
    return Gauge(int(found["count"]), int(found["total"]) if found["total"] else None, is_gone)


def split_gauge(text: str) -> tuple[str, Gauge | None]:
    """`Very Fit (4/8)` as its level and its gauge."""
    for gap in re.finditer(r"^|[ ,:(\[]", text):
        if gauge := read_gauge(text[gap.start() :].lstrip(" ,:")):
            return text[: gap.start()].strip(" ,:-"), gauge
    return text, None
