"""Turning a user's file into text, whichever program saved it."""

import re
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import IO

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario import file_access, limits
from worldwalker_sim.scenario.names import nearest, quoted

ROSTER_ENDINGS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1255", "cp1256", "mac-roman", "cp932", "cp949", "gb18030"),
)
#: These are rarer than Windows-1252, and one small roster of it in five would pass for one of them.
_LIKELIHOOD = {"Windows-1250": 0.7, "MacRoman": 0.9}
_ODD_SPACES = re.compile("[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\u00ad]|\x1a\\s*\\Z")
_LINE_ENDS = re.compile("\r+\n|[\r\x0b\x0c\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffe\uffff]")


def read_bytes(path: Path) -> bytes:
    """A file's content, if it is within the size limit."""
    if "\0" in str(path):
        raise Refusal(f"{quoted(path)} is not the name of a file.")
    if (content := file_access.unsaved(path)) is not None:
        return within_limit(BytesIO(content), path.name)
    try:
        if path.is_dir():
            raise Refusal(f"{path} is a folder. Name a file in it.")
        with path.open("rb") as file:
            return within_limit(file, str(path))
    except FileNotFoundError:
        raise Refusal(_missing(path)) from None
    except (OSError, UnicodeError) as error:
        raise Refusal(f"Cannot read {quoted(path)}: {getattr(error, 'strerror', error)}.") from None


def read_stream(stream: IO[bytes], source: str) -> str:
    return decode(within_limit(stream, source), source)


def within_limit(stream: IO[bytes], source: str) -> bytes:
    content = stream.read(limits.FILE_BYTES + 1)
    if len(content) > limits.FILE_BYTES:
        raise Refusal(f"{source} is larger than {limits.FILE_BYTES // 10**6} MB, which is the limit.")
    return content


def decode(content: bytes, source: str) -> str:
    """The text, with plain line ends and spaces."""
    import chardet

    guesses = chardet.detect_all(
        content, ignore_threshold=True, include_encodings=_ENCODINGS, max_bytes=len(content) + 1
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * _LIKELIHOOD.get(str(guess["encoding"]), 1))
    with suppress(UnicodeDecodeError):
        # chardet names none for text that opens like a binary format, as OTTO does.
        text = normalise(content.decode(best["encoding"] or "utf-8"))
        if not _CONTROL.search(text):
            return text
    raise Refusal(f"{source} is not plain text. Save it again as a text file, with the encoding UTF-8.")


def normalise(text: str) -> str:
    """Without the invisible differences that word processors and web pages bring."""
    return _LINE_ENDS.sub("\n", _ODD_SPACES.sub(" ", _INVISIBLE.sub("", text)))


def without_controls(text: str) -> str:
    """With a space for each character that a terminal would obey."""
    return _CONTROL.sub(" ", text)


def read_text_file(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def _missing(path: Path) -> str:
    try:
        neighbours = [other.name for other in path.parent.iterdir()]
    except OSError:
        neighbours = []
    # Notepad adds .txt to a name, and Windows then hides it.
    close = [name for name in neighbours if name.startswith(f"{path.name}.")] or nearest(path.name, neighbours[:2000])
    return f"There is no file {path}." + (f" Did you mean {path.parent / close[0]}?" if close else "")
