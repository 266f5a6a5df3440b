"""Worker processes. They start afresh on every system, as on Windows, and never run the caller's script again."""

import contextlib
import os
import signal
import sys
import threading
import time
from concurrent.futures import Executor
from importlib import import_module
from typing import cast

from worldwalker_sim.engine import memory
from worldwalker_sim.errors import Refusal

_NO_FALSE_LEAKS = "ignore:resource_tracker"


def cores() -> int:
    """The cores that this process may use, within its affinity, its container's quota and LOKY_MAX_CPU_COUNT."""
    from loky import cpu_count

    try:
        int(os.environ.get("LOKY_MAX_CPU_COUNT", 1))
    except ValueError:
        raise Refusal("The variable LOKY_MAX_CPU_COUNT must be a whole number. Mend it, or give --workers.") from None
    return int(cpu_count())


def start(count: int) -> Executor:
    """Call this from a thread other than the main one: the thread then ignores Ctrl-C, as its workers must."""
    from loky import ProcessPoolExecutor

    # A lock freed just as the program ends is wrongly reported as leaked. This reaches only processes started later.
    if _NO_FALSE_LEAKS not in sys.warnoptions:
        sys.warnoptions.append(_NO_FALSE_LEAKS)
    # Compiling takes a few hundred megabytes, which loky would take for a leak.
    settings = {"OMP_NUM_THREADS": "1", "LOKY_MAX_MEMORY_LEAK_SIZE": "2e9"}
    executor = ProcessPoolExecutor(count, initializer=_prepare_worker, initargs=(os.getpid(),), env=settings)
    if hasattr(signal, "pthread_sigmask"):
        from multiprocessing import resource_tracker

        # Starting the tracker clears the mask, so it goes first.
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    executor.submit(int)
    return cast(Executor, executor)


def stop(executor: Executor) -> None:
    """End the workers at once, whatever they are doing."""
    executor.shutdown(kill_workers=True)  # type: ignore[call-arg]


def warm_up(modules: list[str]) -> None:
    """Import what the parent has imported, so that no task waits on a worker that is still loading."""
    for module in modules:
        with contextlib.suppress(ImportError):
            import_module(module)


def _prepare_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    memory.keep_when_freed()
    if os.getppid() == parent:
        threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    import psutil

    # On Windows, os.getppid goes on naming a parent that has died.
    while (living := psutil.Process().parent()) and living.pid == parent:
        time.sleep(0.5)
    os._exit(1)
