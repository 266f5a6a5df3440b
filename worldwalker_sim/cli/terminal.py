"""Standard output and standard error, whatever is at their other end."""

import codecs
import contextlib
import errno
import io
import os
import sys
import time
import unicodedata
from collections.abc import Iterator
from typing import TYPE_CHECKING

from worldwalker_sim.engine import progress
from worldwalker_sim.errors import Refusal

if TYPE_CHECKING:
    from rich.progress import Progress

#: Seconds before a run counts as long enough for a progress bar.
PATIENCE = 1.0
_PLAIN = dict(zip("─–—−·×‘’“”", "-----x''\"\"", strict=True)) | {
    "±": "+/-", "…": "...", "→": "->", "≥": ">=", "≤": "<=", "∞": "inf",
}  # fmt: skip


def prepare() -> None:
    """Let a terminal that lacks a character show the nearest one that it has."""
    codecs.register_error("nearest", _nearest)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="nearest")


def _nearest(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = error.object[error.start : error.end]
    bare = (
        _PLAIN.get(letter) or unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
        for letter in letters
    )
    return "".join(letter or "?" for letter in bare), error.end


def has_colour() -> bool:
    if sys.stdout is None or not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    # The old Windows console would print the colour codes as they are.
    return os.name != "nt" or "WT_SESSION" in os.environ


def show(text: str, *, data: bool = False) -> None:
    """Print a result. `data` that goes to a file or a program is UTF-8, whatever the terminal's own encoding."""
    if sys.stdout is None:
        return
    try:
        if data and not sys.stdout.isatty() and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.flush()
            sys.stdout.buffer.write(text.encode(errors="replace"))
        else:
            sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        # Python flushes once more as it leaves, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows calls a closed pipe EINVAL.
            raise Refusal(f"Cannot write the result: {(error.strerror or str(error)).lower()}.") from error


def say(message: str) -> None:
    """Print a message that is not part of the result."""
    if sys.stderr is not None:
        with contextlib.suppress(OSError):
            print("".join(c if c.isprintable() or c == "\n" else " " for c in message), file=sys.stderr, flush=True)


class _Bar:
    """Appears only once a run has proved long. In a log it is a line now and then."""

    def __init__(self) -> None:
        self.live = sys.stderr is not None and sys.stderr.isatty()
        self.began = time.monotonic()
        self.due = self.began + (PATIENCE if self.live else 5 * PATIENCE)
        self.shown: Progress | None = None

    def update(self, done: float, total: float | None, what: str) -> None:
        now = time.monotonic()
        if now < self.due:
            return
        text = f"{done:,.0f} of {total:,.0f} {what}" if total else f"{done:,.0f} {what}"
        if self.live:
            self.shown = self.shown or _start_bar()
            self.shown.update(self.shown.task_ids[0], completed=done, total=total, description=text)
        elif done != total:
            left = f", about {(now - self.began) * (total - done) / done:,.0f} s left" if total and done else ""
            say(text + left)
            self.due = now + max(5 * PATIENCE, (now - self.began) / 4)


def _start_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TimeRemainingColumn(), TextColumn("left"))
    bar = Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4, redirect_stdout=False)
    bar.add_task("")
    bar.start()
    return bar


@contextlib.contextmanager
def progress_bar() -> Iterator[None]:
    bar = _Bar()
    try:
        with progress.watching(bar.update):
            yield
    finally:
        if bar.shown:
            bar.shown.stop()
