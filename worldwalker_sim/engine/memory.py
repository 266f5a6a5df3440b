"""How memory is freed. The settings are for the processes that are ours alone."""

import atexit
import contextlib
import gc
import sys
from collections.abc import Iterator

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3
#: Objects: those of two or three traces, and about 100 MB.
_MOST_UNCOLLECTED = 600_000
_uncollected = 0


def keep_when_freed() -> None:
    """glibc hands each batch's arrays back to the system, and a tenth of a run goes on fetching them again."""
    if sys.platform == "linux":
        with contextlib.suppress(ImportError, OSError, AttributeError):
            import ctypes

            mallopt = ctypes.CDLL(None).mallopt
            mallopt(_TRIM_THRESHOLD, 128 << 20)
            mallopt(_MMAP_THRESHOLD, 32 << 20)


def collect_seldom() -> None:
    """Loading and tracing make little garbage, and searching them for it takes a tenth of a short command."""
    gc.set_threshold(50_000, 5, 5)
    atexit.register(gc.freeze)


@contextlib.contextmanager
def collecting_later() -> Iterator[None]:
    """For a trace. Searching it for garbage takes as long as making it, and a short command can end without that."""
    global _uncollected
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        _uncollected += gc.get_count()[0]
        if _uncollected > _MOST_UNCOLLECTED:
            _uncollected = 0
            gc.collect()
        elif not gc.get_freeze_count():
            # This puts it all in the oldest generation, unsearched.
            gc.freeze()
            gc.unfreeze()
        if was_collecting:
            gc.enable()
