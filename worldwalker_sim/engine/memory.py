"""How memory is freed, in the processes that are ours alone."""

import atexit
import contextlib
import gc
import sys

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3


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
