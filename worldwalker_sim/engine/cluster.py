"""A Dask cluster in place of this computer's cores."""

import logging
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from itertools import islice
from typing import Any, TypeVar

from worldwalker_sim.engine.pool import Pool
from worldwalker_sim.engine.scheduler_address import check_scheduler
from worldwalker_sim.errors import Refusal

T = TypeVar("T")

CONNECT_SECONDS = 4
REPLY_SECONDS = 10
#: How long a run waits for its first worker, and for another once it has lost them all.
FIRST_WORKER_SECONDS = 10
EMPTY_SECONDS = 60
#: Tasks handed over at a time, which keeps the scheduler's memory flat.
_AHEAD = 1_024
_INSTALL = "The scheduler and every worker need the same versions of worldwalker and Dask as this computer."
_RESUME = "The same command will go on from what is finished."


class Cluster(Pool):
    """Dask itself gives a lost worker's tasks to another. `edition` must give the same on every worker as here."""

    def __init__(self, address: str, edition: Callable[[], str]) -> None:
        super().__init__(1)
        self._address, self._edition = address.strip(), edition
        try:
            import distributed  # noqa: F401
        except ImportError:
            raise Refusal("--scheduler needs Dask. Install worldwalker with its extra: worldwalker[cluster].") from None
        self._patience = FIRST_WORKER_SECONDS
        with ExitStack() as opened:
            # Its logs would bury a refusal under tracebacks.
            for log in map(logging.getLogger, ("distributed", "distributed.client")):
                opened.callback(log.setLevel, log.level)
                log.setLevel(logging.CRITICAL)
            check_scheduler(self._address, CONNECT_SECONDS)
            try:
                self._client = _client_of(self._address)
                opened.callback(self._client.close)
                # The scheduler unpacks every task, so it needs the program too.
                self._client.run_on_scheduler(edition)
            except Exception as error:  # Whatever the scheduler raised comes back as it is.
                raise Refusal(f"Cannot use the Dask scheduler at {self._address} ({error}). {_INSTALL}") from None
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()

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
                self._patience = EMPTY_SECONDS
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
            self._client.wait_for_workers(1, timeout=self._patience)
        except TimeoutError:
            advice = f"Start some with `dask worker {self._address}`, where worldwalker is installed."
            raise Refusal(f"The cluster at {self._address} has no workers. {advice} {_RESUME}") from None
        self._patience = EMPTY_SECONDS


def _client_of(address: str) -> Any:
    import distributed

    class Client(distributed.Client):  # type: ignore[misc]
        def start(self, **options: Any) -> None:
            """One that is left half started holds up the end of the program, and then prints a traceback."""
            try:
                super().start(**options)
            except BaseException:
                self.close()
                raise

    return Client(address, timeout=REPLY_SECONDS, set_as_default=False)


def _checked(task: Callable[[], T], edition: Callable[[], str], expected: str) -> T:
    if edition() != expected:
        raise Refusal("A worker of the cluster has another version of worldwalker. Install the same one everywhere.")
    return task()
