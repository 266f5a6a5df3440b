"""A Dask cluster in place of this computer's cores."""

from __future__ import annotations

import logging
from collections.abc import Callable, Generator, Iterable
from itertools import islice
from typing import Any, TypeVar

from worldwalker_sim.engine.pool import Pool
from worldwalker_sim.errors import Refusal

T = TypeVar("T")

CONNECT_SECONDS = 10
#: How long a cluster may be without any worker before the run gives up.
EMPTY_SECONDS = 60
#: Tasks handed over at a time, which keeps the scheduler's memory flat.
_AHEAD = 1_024
_RESUME = "The same command will go on from what is finished."


class Cluster(Pool):
    """Dask itself gives a lost worker's tasks to another. `edition` must give the same on every worker as here."""

    def __init__(self, address: str, edition: Callable[[], str]) -> None:
        super().__init__(1)
        self._address, self._edition = address, edition
        try:
            import distributed
        except ImportError:
            raise Refusal("--scheduler needs Dask. Install worldwalker with its extra: worldwalker[cluster].") from None
        if not address.strip():
            raise Refusal("--scheduler needs an address, such as tcp://127.0.0.1:8786.")
        # Its log would bury a refusal under tracebacks.
        self._log = logging.getLogger("distributed.client")
        self._log_level = self._log.level
        self._log.setLevel(logging.CRITICAL)
        try:
            self._client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            self._log.setLevel(self._log_level)
            raise Refusal(f"Cannot reach a Dask scheduler at {address}: {error}.") from None

    def close(self) -> None:
        self._client.close()
        self._log.setLevel(self._log_level)

    def run(self, tasks: Iterable[Callable[[], T]]) -> Generator[tuple[int, T], None, None]:
        from concurrent.futures import CancelledError
        from queue import Empty, SimpleQueue

        from distributed import KilledWorker

        waiting, finished = enumerate(tasks), SimpleQueue[Any]()
        running: dict[Any, int] = {}
        try:
            while True:
                for index, task in islice(waiting, _AHEAD - len(running)):
                    future = self._client.submit(_checked, task, self._edition, self._edition(), pure=False)
                    running[future] = index
                    future.add_done_callback(finished.put)
                if not running:
                    return
                try:
                    future = finished.get(timeout=1)
                except Empty:
                    self._need_a_worker()
                    continue
                # A result can be lost with its worker, and must then be waited for again.
                while not (result := self._result(future)):
                    self._need_a_worker()
                yield running.pop(future), result[0]
        except (KilledWorker, ImportError) as error:
            raise Refusal(f"The cluster's workers cannot do the work ({error}). Do they have worldwalker?") from None
        except (OSError, CancelledError):
            raise Refusal(f"Lost the Dask scheduler at {self._address}. {_RESUME}") from None

    def _result(self, future: Any) -> list[Any]:
        try:
            return [future.result(timeout=EMPTY_SECONDS)]
        except TimeoutError:
            return []

    def _need_a_worker(self) -> None:
        if self._client.status != "running":
            raise ConnectionError
        try:
            self._client.wait_for_workers(1, timeout=EMPTY_SECONDS)
        except TimeoutError:
            raise Refusal(f"The cluster at {self._address} has no workers. Start some. {_RESUME}") from None


def _checked(task: Callable[[], T], edition: Callable[[], str], expected: str) -> T:
    if edition() != expected:
        raise Refusal("A worker of the cluster has another version of worldwalker. Install the same one everywhere.")
    return task()
