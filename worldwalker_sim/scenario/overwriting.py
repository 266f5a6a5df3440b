"""Keeps a command from writing over a file that it reads, even one that only its scenario names."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from worldwalker_sim.errors import Refusal
from worldwalker_sim.user_paths import user_path

File = str | os.PathLike[str]

_outputs: ContextVar[tuple[File, ...]] = ContextVar("outputs", default=())


@contextmanager
def writing(outputs: Iterable[File]) -> Iterator[None]:
    """These files are to be written, so `reading` refuses them meanwhile."""
    token = _outputs.set((*_outputs.get(), *outputs))
    try:
        yield
    finally:
        _outputs.reset(token)


def reading(inputs: Sequence[File]) -> None:
    """Refuse if one of these is, under any name, a file that is to be written."""
    for output in _outputs.get():
        check(output, inputs)


def check(output: File, inputs: Iterable[File]) -> None:
    if any(_same_file(output, given) for given in inputs):
        raise Refusal(f"Will not write {output}: this command reads that file. Choose another name.")


def _same_file(one: File, other: File) -> bool:
    with suppress(OSError, ValueError, RuntimeError):
        return user_path(one).is_file() and user_path(one).samefile(user_path(other))
    return False
