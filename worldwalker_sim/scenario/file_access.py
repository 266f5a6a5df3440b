"""Which files may be read, and what stands in for those that are not saved yet. By default: any file, as it is."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.names import quoted


class Access(NamedTuple):
    #: Absolute, with its links resolved.
    folder: Path
    #: By resolved path.
    unsaved: Mapping[Path, bytes]


_access: ContextVar[Access | None] = ContextVar("access", default=None)


@contextmanager
def limited_to(access: Access) -> Iterator[None]:
    token = _access.set(access)
    try:
        yield
    finally:
        _access.reset(token)


@contextmanager
def pretending(path: Path, content: bytes) -> Iterator[None]:
    """Meanwhile one more file is read as if it held this. Access must be limited already."""
    access = _access.get()
    assert access
    with limited_to(Access(access.folder, {**access.unsaved, inside(access.folder, path): content})):
        yield


def unsaved(path: Path) -> bytes | None:
    """What to read in place of a file, if anything. One that may not be read is refused."""
    access = _access.get()
    return access.unsaved.get(inside(access.folder, path)) if access else None


def inside(folder: Path, path: Path) -> Path:
    """The path with its links resolved, if it is of an ordinary file in the folder, or could be."""
    # The name is tested first, since on Windows even looking at \\host\share reaches out to that host.
    if "\0" not in str(path) and Path(os.path.abspath(path)).is_relative_to(folder):  # noqa: PTH100
        real = Path(os.path.realpath(path))
        if real.is_relative_to(folder):
            if os.path.exists(real) and not os.path.isfile(real):  # noqa: PTH110, PTH113 - these never raise
                raise Refusal(f"{quoted(path.name)} is not a file.")
            return real
    raise Refusal(f"{quoted(path.name)} is outside this page's folder, {folder.name}. Copy it into that folder.")
