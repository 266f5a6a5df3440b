"""The questions in hand: for each file, the latest of each command, with its answer so far."""

import threading
import time
import uuid
from typing import Any

from worldwalker_sim.api.estimates import RatingSoFar
from worldwalker_sim.api.result import Result
from worldwalker_sim.web.questions import RATING, PageQuestion
from worldwalker_sim.web.workers import LOST, Worker, Workers

RUNNING, CANCELLED = "running", "cancelled"
#: A run that has not stopped so many seconds after it was told to is killed.
_GRACE = 2.0
_MOST_ANSWERS = 60


class PageJob:
    def __init__(self, question: PageQuestion, revision: str) -> None:
        self.question, self.revision, self.id = question, revision, uuid.uuid4().hex
        self.state, self.began = RUNNING, time.monotonic()
        self.progress: dict[str, Any] | None = None
        self.mistakes: list[dict[str, Any]] = []
        #: The latest, after its id.
        self.answer: tuple[str, Result | RatingSoFar] | None = None
        self.worker: Worker | None = None

    def summary(self) -> dict[str, Any]:
        answer, latest = self.answer or (None, None)
        return {
            **{"id": self.id, "state": self.state, "revision": self.revision, "options": self.question.options},
            **{"progress": self.progress, "seconds": int(time.monotonic() - self.began), "mistakes": self.mistakes},
            **{"answer": answer, "is_rough": isinstance(latest, RatingSoFar) and latest.is_rough},
        }


class Jobs:
    def __init__(self, workers: Workers) -> None:
        self._workers, self._lock = workers, threading.RLock()
        self._latest: dict[tuple[str, str], PageJob] = {}
        self._answers: dict[str, tuple[str, Result]] = {}
        self._ratings: dict[str, RatingSoFar] = {}

    def ask(self, file: str, question: PageQuestion, revision: str) -> None:
        """It takes the place of the last of its kind, unless that is the same rating, as from a second window."""
        with self._lock:
            if question.command == RATING:
                last = self._latest.get((file, RATING))
                if last and last.revision == revision and last.state in (RUNNING, "done"):
                    return
                question = question._replace(after=self._ratings.get(file))
            self.cancel(file, question.command)
            job = self._latest[file, question.command] = PageJob(question, revision)
        threading.Thread(target=self._run, args=(file, job), daemon=True).start()

    def cancel(self, file: str, command: str) -> None:
        with self._lock:
            if (job := self._latest.get((file, command))) and job.state == RUNNING:
                job.state = CANCELLED
                if job.worker:
                    job.worker.tell(None)
                    timer = threading.Timer(_GRACE, self._kill, (job,))
                    timer.daemon = True
                    timer.start()

    def of(self, file: str) -> dict[str, dict[str, Any]]:
        with self._lock:
            return {command: job.summary() for (name, command), job in self._latest.items() if name == file}

    def answer(self, key: str) -> tuple[str, Result] | None:
        """With its command."""
        with self._lock:
            return self._answers.get(key)

    def _kill(self, job: PageJob) -> None:
        with self._lock:
            if job.worker:
                job.worker.kill()

    def _run(self, file: str, job: PageJob) -> None:
        worker = self._workers.take()
        with self._lock:
            if job.state == RUNNING:
                job.worker = worker
                worker.tell(job.question)
        while job.worker:
            kind, content = worker.hear()
            with self._lock:
                if kind not in ("progress", "answer"):
                    job.worker = None
                if job.state == RUNNING:
                    self._note(file, job, kind, content)
            if kind == LOST:
                worker.kill()
        self._workers.give_back(worker)

    def _note(self, file: str, job: PageJob, kind: str, content: Any) -> None:
        if kind == "progress":
            job.progress = content
        elif kind == "answer":
            job.answer, job.progress = (uuid.uuid4().hex, content), None
            if isinstance(content, RatingSoFar):
                self._ratings[file], content = content, content.result
            self._answers[job.answer[0]] = job.question.command, content
            in_use = {each.answer[0] for each in self._latest.values() if each.answer}
            for key in [key for key in self._answers if key not in in_use][:-_MOST_ANSWERS]:
                del self._answers[key]
        elif kind == LOST:
            job.mistakes, job.state = [{"message": "The run ended early, perhaps for lack of memory."}], "failed"
        else:
            job.mistakes, job.state = content, kind
