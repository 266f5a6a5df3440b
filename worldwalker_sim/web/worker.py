"""A process that answers the page's questions, one at a time. It ends when its standard input does."""

import os
import pickle
import signal
import threading
import time
import traceback
from queue import SimpleQueue
from typing import IO, Any

from worldwalker_sim.api import hosting
from worldwalker_sim.api.editor.view import mistakes_in
from worldwalker_sim.errors import Refusal
from worldwalker_sim.web.questions import PageQuestion

_SECONDS_BETWEEN_REPORTS = 0.1


class _Stopped(KeyboardInterrupt):
    """Raised only where a run reports its progress, so that the process is sound for the next."""


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Whatever else is printed or read, by this process or by those that it starts, must not use these two pipes.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    questions, stop = SimpleQueue[PageQuestion](), threading.Event()
    threading.Thread(target=_listen, args=(incoming, questions, stop), daemon=True).start()
    hosting.warm_up()
    send(outgoing, ("ready", None))
    while True:
        send(outgoing, _answer(questions.get(), outgoing, stop))


def send(pipe: IO[bytes], message: Any) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _listen(incoming: IO[bytes], questions: SimpleQueue[PageQuestion], stop: threading.Event) -> None:
    """None in place of a question stops the one in hand."""
    try:
        while True:
            if question := pickle.load(incoming):
                stop.clear()
                questions.put(question)
            else:
                stop.set()
    finally:
        os._exit(0)


def _answer(question: PageQuestion, outgoing: IO[bytes], stop: threading.Event) -> tuple[str, Any]:
    """Gives how it ended."""
    reported = 0.0

    def report(done: float, total: float | None, what: str) -> None:
        nonlocal reported
        if stop.is_set():
            raise _Stopped
        if done and time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            send(outgoing, ("progress", {"done": int(done), "total": total and int(total), "what": what}))

    try:
        with hosting.limited_to(question.access), hosting.watching(report):
            for answer in question.answers():
                send(outgoing, ("answer", answer))
                report(0, None, "")
    except _Stopped:
        return "cancelled", []
    except Refusal as refusal:
        return "failed", mistakes_in(refusal, question.path)
    except MemoryError:
        return "failed", [{"message": "The computer ran out of memory. Try a smaller fight."}]
    except Exception as error:
        traceback.print_exc()
        return "failed", [{"message": f"The program has a fault ({type(error).__name__}). Its window has the details."}]
    return "done", []
