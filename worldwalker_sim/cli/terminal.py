"""Standard output and standard error, whatever is at their other end."""

import codecs
import contextlib
import errno
import io
import os
import sys
import threading
import time
import unicodedata
from collections.abc import Iterator

from worldwalker_sim.engine import progress
from worldwalker_sim.errors import Refusal, reason

#: Seconds before a run counts as long enough for a progress bar.
PATIENCE = 1.0
#: The same for a line in a log, which cannot be taken back: so at least as long must be left.
LOG_PATIENCE = 15.0
_PLAIN = dict(zip("─–—−·×‘’“”", "-----x''\"\"", strict=True)) | {
    "±": "+/-", "…": "...", "→": "->", "≥": ">=", "≤": "<=", "∞": "inf", "☐": "O", "☒": "X",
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
            raise Refusal(f"Cannot write the result: {reason(error)}.") from error


def say(message: str) -> None:
    """Print a message that is not part of the result."""
    if sys.stderr is not None:
        with contextlib.suppress(OSError):
            print("".join(c if c.isprintable() or c == "\n" else " " for c in message), file=sys.stderr, flush=True)


class _Stages:
    """When each kind of work began, so that the time left for the fights does not count their rehearsal."""

    def __init__(self) -> None:
        self._latest, self._began = time.monotonic(), dict[str, float]()

    def began(self, what: str) -> float:
        found, self._latest = self._began.setdefault(what, self._latest), time.monotonic()
        return found


class _Log:
    """Where standard error is no terminal, a long run writes a line now and then."""

    def __init__(self) -> None:
        self.began, self.stages = time.monotonic(), _Stages()
        self.due = self.began + LOG_PATIENCE

    def update(self, done: float, total: float | None, what: str) -> None:
        now, began = time.monotonic(), self.stages.began(what)
        if now >= self.due and done and (not total or _seconds_left(done, total, began) >= LOG_PATIENCE):
            say(f"Working: {_how_far(done, total, what, began)}")
            self.due = now + max(LOG_PATIENCE, (now - self.began) / 4)

    def close(self) -> None:
        pass


class _Bar:
    """Appears once a run has proved long, and pulses until the run first says how far it has got."""

    def __init__(self) -> None:
        self.stages = _Stages()
        self.latest: tuple[float, float | None, str] = (0, None, "Working")
        self.finished = threading.Event()
        self.painter = threading.Thread(target=self._paint, daemon=True)
        self.painter.start()

    def update(self, done: float, total: float | None, what: str) -> None:
        if done:
            self.latest = done, total, _how_far(done, total, what, self.stages.began(what))

    def close(self) -> None:
        self.finished.set()
        self.painter.join()

    def _paint(self) -> None:
        if self.finished.wait(PATIENCE):
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn

        columns = (BarColumn(bar_width=24), TextColumn("{task.description}", markup=False))
        with Progress(
            *columns,
            console=Console(stderr=True),
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
            redirect_stderr=False,
        ) as bar:
            task = bar.add_task("Working", total=None)
            while not self.finished.wait(0.2):
                done, total, text = self.latest
                bar.update(task, completed=done, total=total, description=text, refresh=True)


def _seconds_left(done: float, total: float, began: float) -> float:
    return (time.monotonic() - began) * max(0, total - done) / done


def _how_far(done: float, total: float | None, what: str, began: float) -> str:
    if not total:
        return f"{done:,.0f} {what}"
    left = _seconds_left(done, total, began)
    wait = f"{left:.0f} s" if left < 120 else f"{left / 60:,.0f} min"
    return f"{done:,.0f} of {total:,.0f} {what}, about {wait} left"


@contextlib.contextmanager
def progress_bar(wanted: bool = True) -> Iterator[None]:
    shown = _Bar() if wanted and sys.stderr is not None and sys.stderr.isatty() else _Log()
    with contextlib.closing(shown), progress.watching(shown.update):
        yield
