"""Users' text, made fit to show."""

import re
from collections.abc import Iterable

# Control codes drive a terminal, and direction overrides reorder the figures that follow them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: object) -> str:
    """One line with nothing in it but what can be seen."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "\ufffd", str(text))


def printable_lines(lines: Iterable[str]) -> list[str]:
    """The same for text that keeps its line breaks."""
    return [printable(part) for line in lines for part in line.rstrip("\n").split("\n")]


def file_stem(title: str, otherwise: str = "table") -> str:
    """For the name of a download."""
    return "-".join(re.findall(r"\w+", title.lower()))[:60] or otherwise
