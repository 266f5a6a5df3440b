"""The processes that answer. Being apart from the server, none holds up the page, and any can be stopped."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

from worldwalker_sim.web.questions import PageQuestion
from worldwalker_sim.web.worker import send

#: Two are kept ready, so that the rating of an edit need not wait for the last one to stop.
_READY, _MOST_IDLE, _MOST = 2, 3, 8
LOST = "lost"


class Worker:
    def __init__(self) -> None:
        # With -P, a file such as numpy.py in the user's folder is not imported.
        command = [sys.executable, "-P", "-c", "from worldwalker_sim.web.worker import main; main()"]
        settings = {"OPENBLAS_NUM_THREADS": "1", **os.environ}
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=settings)

    def tell(self, question: PageQuestion | None) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):
            send(self._process.stdin, question)

    def hear(self) -> tuple[str, Any]:
        assert self._process.stdout
        try:
            kind, content = pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            return LOST, None
        return kind, content

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None


class Workers:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._all: list[Worker] = []
        self._idle: list[Worker] = []
        self._starting = self._waiting = 0
        self._is_closed = False
        with self._changed:
            self._top_up()

    def take(self) -> Worker:
        """Whichever is free first, be it a new one or one that has just stopped."""
        with self._changed:
            self._waiting += 1
            self._top_up()
            self._changed.wait_for(lambda: self._idle)
            self._waiting -= 1
            return self._idle.pop()

    def give_back(self, worker: Worker) -> None:
        with self._changed:
            if worker.is_alive and len(self._idle) < _MOST_IDLE:
                self._idle.append(worker)
                self._changed.notify()
            else:
                worker.kill()
                self._all.remove(worker)
                self._top_up()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            for worker in self._all:
                worker.kill()

    def _top_up(self) -> None:
        for worker in [worker for worker in self._idle if not worker.is_alive]:
            self._idle.remove(worker)
            self._all.remove(worker)
        lacking = max(_READY - len(self._all), self._waiting - len(self._idle) - self._starting)
        for _ in range(0 if self._is_closed else min(lacking, _MOST - len(self._all))):
            self._all.append(worker := Worker())
            self._starting += 1
            threading.Thread(target=self._await, args=(worker,), daemon=True).start()

    def _await(self, worker: Worker) -> None:
        """One that fails to start is handed out all the same, so that its question fails and does not wait for ever."""
        worker.hear()
        with self._changed:
            self._starting -= 1
            self._idle.insert(0, worker)
            self._changed.notify()
