"""How far a long run has got. Whoever does the work calls `report`; whoever shows it is `watching`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[float, float | None, str], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def report(done: float, total: float | None, what: str = "fights") -> None:
    """Say that `done` of `total` are finished. The total may change as the run learns more, or be None."""
    if watcher := _watcher.get():
        watcher(done, total, what)


@contextmanager
def watching(watcher: Watcher | None) -> Iterator[None]:
    """Send reports to `watcher` meanwhile. None silences the steps of a run that reports for itself."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def part(before: float, total: float) -> Iterator[None]:
    """Show what is reported meanwhile as a stretch of a longer run, which had already done `before` of `total`."""
    whole = _watcher.get()
    with watching((lambda done, _, what: whole(before + done, total, what)) if whole else None):
        yield


@contextmanager
def stage(words: str) -> Iterator[None]:
    """Say what the work that is reported meanwhile is for. A search cannot tell how much is left."""
    whole = _watcher.get()
    with watching((lambda done, _, what: whole(done, None, f"{what}: {words}")) if whole else None):
        yield
