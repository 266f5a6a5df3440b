"""Telling that two games trace to the same program, and finding the second's tables, without tracing it.

A game's shape is all that can be reached from `Game.shape()`, but for what is in its tables. Every attribute counts
unless its class lists it as `unread`, so one that is forgotten costs a trace and never a wrong result. A record with
an `identity` is known by that.
"""

import dataclasses
import hashlib
import io
import marshal
import pickle
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from types import FunctionType
from typing import Any, NamedTuple

from numpy import ndarray

from worldwalker_sim.engine.tables import Grid, LargeTable, Table

_PACKAGE = __name__.partition(".")[0]
_PLAIN = frozenset({type(None), bool, int, float, str, range})


class Unknown(Exception):
    """Something in the game cannot be told from another of its kind, such as a caller's own policy."""


class Request(NamedTuple):
    """For what the rules have worked out in the middle of a trace."""

    call: bytes
    shape: str
    """That of its result."""


class Shape:
    def __init__(self, root: object) -> None:
        self.objects: list[Any] = []
        """The tables and other objects, in the order that they were met in, which is the same for equal shapes."""
        self._places: dict[int, int] = {}
        self.digest = self._digest(root)
        self._own = len(self.objects)

    def place_of(self, found: object) -> int | None:
        return self._places.get(id(found))

    def requests(self, made: Sequence[tuple[object, str, tuple[object, ...], object]]) -> list[Request]:
        """Each was a method of an object that has been met, with its arguments and its result."""
        self._forget_requests()
        requests = []
        for owner, method, arguments, result in made:
            if self.place_of(owner) is None:
                raise Unknown(owner)
            _Pickler(call := io.BytesIO(), self).dump((owner, method, arguments))
            requests.append(Request(call.getvalue(), self._digest(result)))
        return requests

    def answers(self, requests: Sequence[Request]) -> bool:
        """Whether this game's results have the same shapes. They are added to `objects`."""
        self._forget_requests()
        for request in requests:
            owner, method, arguments = _Unpickler(io.BytesIO(request.call), self).load()
            if self._digest(getattr(owner, method)(*arguments)) != request.shape:
                return False
        return True

    def _forget_requests(self) -> None:
        for each in self.objects[self._own :]:
            del self._places[id(each)]
        del self.objects[self._own :]

    def _digest(self, root: object) -> str:
        return hashlib.sha256(repr(self._described(root)).encode()).hexdigest()

    def _described(self, given: Any) -> Any:
        if (kind := type(given)) in _PLAIN:
            return given
        if isinstance(given, list | tuple):
            return [*map(self._described, given)]
        if isinstance(given, set | frozenset):
            return sorted(repr(self._described(each)) for each in given)
        if isinstance(given, Mapping):
            return [*map(self._described, given.items())]
        if isinstance(given, ndarray):
            return given.dtype.str, given.shape, given.tolist()
        if isinstance(given, type):
            return given.__module__, given.__qualname__
        if not kind.__module__.startswith(_PACKAGE):
            raise Unknown(given)
        is_value = dataclasses.is_dataclass(given) and kind.__dataclass_params__.eq
        if not is_value:
            if (place := self.place_of(given)) is not None:
                return ("as", place)
            self._places[id(given)] = len(self.objects)
            self.objects.append(given)
        return kind.__module__, kind.__qualname__, self._described(_parts(given))


def _parts(given: Any) -> Any:
    if isinstance(given, Table) and given.is_fixed:
        return given.values
    if isinstance(given, Table | Grid):
        return given.array.dtype == bool, given.array.ndim
    if isinstance(given, LargeTable):
        return given.array.dtype.str
    if hasattr(given, "identity"):
        return given.identity
    is_record = dataclasses.is_dataclass(given)
    names = [field.name for field in dataclasses.fields(given) if field.compare] if is_record else vars(given)
    return [getattr(given, name) for name in names if name not in getattr(given, "unread", ())]


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, shape: Shape) -> None:
        super().__init__(file)
        self._shape = shape

    def persistent_id(self, obj: Any) -> int | None:
        return self._shape.place_of(obj)

    def reducer_override(self, obj: Any) -> Any:
        """A table is mostly asked for with a lambda, which has no name to be found by."""
        if isinstance(obj, FunctionType) and "<" in obj.__qualname__:
            if obj.__closure__ or obj.__defaults__ or not obj.__module__.startswith(_PACKAGE):
                raise Unknown(obj)
            return _function, (obj.__module__, marshal.dumps(obj.__code__))
        return NotImplemented


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, shape: Shape) -> None:
        super().__init__(file)
        self._shape = shape

    def persistent_load(self, pid: int) -> Any:
        return self._shape.objects[pid]


@cache
def _function(module: str, code: bytes) -> FunctionType:
    """It is kept for good, since a table is known by the identity of its function's code."""
    __import__(module)
    return FunctionType(marshal.loads(code), vars(sys.modules[module]))
