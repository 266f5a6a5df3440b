"""Gathering every mistake of a scenario, each with its file and line, so that all are reported together."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.forms import RefusedKey
from worldwalker_sim.scenario.names import quoted
from worldwalker_sim.scenario.scalars import NotSingle
from worldwalker_sim.scenario.tree import KeyPath, Place, dotted, follow, value_at, without

_SHOWN = 40
#: Finding the nearest name takes time, and nobody mends so many mistakes in one go.
_MOST = 200
_REPAIRS = 60
_GROUP = "This takes a group of keys, each written as `key: value`."
_LIST = "This takes a list, such as [first, second]."
_SHAPES = {
    **dict.fromkeys(["model_type", "dict_type", "mapping_type", "model_attributes_type"], _GROUP),
    **dict.fromkeys(["list_type", "tuple_type", "set_type", "frozen_set_type", "sequence_str"], _LIST),
    **dict.fromkeys(["string_type", "int_type", "float_type", "bool_type"], "This takes a single value."),
}


class Problem(NamedTuple):
    message: str
    place: Place | None = None
    path: KeyPath = ()

    def __str__(self) -> str:
        return ": ".join(filter(None, (str(self.place or ""), dotted(self.path), self.message)))


class Mistakes(Refusal):
    """A refusal whose problems already have their places."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        if len(self.problems) == 1:
            return str(self.problems[0])
        lines = [f"  {problem}" for problem in self.problems[:_SHOWN]]
        more = [f"  ... and {len(self.problems) - _SHOWN} more."] if len(self.problems) > _SHOWN else []
        least = "At least " if len(self.problems) >= _MOST else ""
        return "\n".join([f"{least}{len(self.problems)} things need mending:", *lines, *more])


class Problems:
    """Collects mistakes by path. Get one from `scenario.problems()`:

    problems = scenario.problems()
    for name, character in scenario.characters.items():
        with problems.at("characters", name, "weapon"):
            weapon = find(character.weapon, weapons, "weapon")
    problems.refuse()
    """

    def __init__(self, data: object = None, elsewhere: Callable[[KeyPath], str | None] | None = None) -> None:
        self.data = data
        self.found: list[Problem] = []
        #: What `read` left out in order to go on.
        self.dropped: list[KeyPath] = []
        #: Given the path of an unknown key, says which other game it belongs to.
        self.elsewhere = elsewhere

    def __bool__(self) -> bool:
        return bool(self.found)

    def add(self, path: Iterable[str | int], message: str, place: Place | None = None) -> None:
        """Note a mistake. The path may go further than what was written; the nearest line is used."""
        path = tuple(path)
        # `weapon: Sword` is read as a list of one, but its writer knows of no `weapon.1`.
        if path[-1:] == (0,) and isinstance(value_at(self.data, path[:-1]), str):
            path = path[:-1]
        self.found.append(Problem(message, place or follow(self.data, path)[1], path))
        if len(self.found) >= _MOST:
            self.refuse()

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        """Note a `Refusal`, or a form's errors, raised inside the block, and carry on after it."""
        try:
            yield
        except Mistakes as mistakes:
            if len(self.found) >= _MOST:
                raise
            self.found += mistakes.problems
        except ValidationError as error:
            self._note(error, path, value_at(self.data, path))
        except Refusal as refusal:
            self.add(path, str(refusal))

    @contextmanager
    def located(self, place: Place | None) -> Iterator[None]:
        """For a step that nothing can go on without, such as opening a file: its refusal is raised with the rest."""
        try:
            yield
        except Mistakes as mistakes:
            self.found += mistakes.problems
            self.refuse()
        except Refusal as refusal:
            self.add((), str(refusal), place)
            self.refuse()

    def read(self, form: Any, value: Any, *path: str | int) -> Any:
        """Read a value with a form or any type. After a mistake it gives what is readable of the rest, or None."""
        validate = form.model_validate if isinstance(form, type) and issubclass(form, BaseModel) else _reader(form)
        for attempt in range(_REPAIRS):
            try:
                return validate(value)
            except ValidationError as error:
                if not attempt:
                    self._note(error, path, value)
                faults = {follow(value, detail["loc"])[0] for detail in error.errors()}
            if () in faults:
                break
            # Later list items go first, so that the positions of earlier ones still hold.
            for fault in sorted(faults, key=lambda parts: [f"{part:>9}" for part in parts], reverse=True):
                if not any(other[: len(fault)] == fault != other for other in faults):
                    self.dropped.append((*path, *fault))
                    value = without(value, fault)
        self.dropped.append(path)
        return None

    def explains(self, problem: Problem) -> bool:
        """Whether a problem may only have come of leaving out something that was already refused."""
        for path in self.dropped:
            is_within = path == problem.path[: len(path)] or problem.path == path[: len(problem.path)]
            is_homebrew = path[:1] != ("characters",) and len(path) > 1 and quoted(path[1]) in problem.message
            if is_within or is_homebrew:
                return True
        return False

    def refuse(self) -> None:
        """Raise everything noted so far, in the order of the file. Does nothing if all is well."""
        # A character that is based on another repeats its mistakes, at the same place.
        once: dict[object, Problem] = {}
        for problem in self.found:
            is_inheritable = problem.place and problem.place.line and problem.path[:1] == ("characters",)
            where = problem.path[2:] if is_inheritable and problem.path[2:] else problem.path
            once.setdefault((problem.place, where, problem.message), problem)
        if once:
            raise Mistakes(sorted(once.values(), key=lambda problem: problem.place or Place("")))

    def _note(self, error: ValidationError, path: KeyPath, value: Any) -> None:
        details = [(follow(value, detail["loc"]), detail) for detail in error.errors()[: 10 * _SHOWN]]
        fitting = [inner for (inner, _), detail in details if not _is_wrong_shape(detail)]
        told: set[KeyPath] = set()
        for (inner, place), detail in details:
            # Where a value may have several shapes, only the mistakes of the shape that it has are of interest.
            if _is_wrong_shape(detail) and (inner in told or any(other[: len(inner)] == inner for other in fitting)):
                continue
            told.add(inner)
            given = detail["input"]
            is_unknown = isinstance(given, RefusedKey) and given.is_unknown
            home = self.elsewhere((*path, *inner)) if is_unknown and self.elsewhere else None
            self.add((*path, *inner), home or _sentence(detail), place)


@lru_cache(maxsize=128)
def _reader(shape: Any) -> Callable[[Any], Any]:
    return TypeAdapter(shape).validate_python


def _is_wrong_shape(detail: ErrorDetails) -> bool:
    return detail["type"] in _SHAPES or isinstance(detail.get("ctx", {}).get("error"), NotSingle)


def _sentence(detail: ErrorDetails) -> str:
    kind, given, context = detail["type"], detail["input"], detail.get("ctx", {})
    if isinstance(given, RefusedKey):
        return given.message
    if "error" in context and kind in ("value_error", "assertion_error"):
        return str(context["error"])
    if kind == "missing":
        return f"The key {quoted(detail['loc'][-1])} is needed here."
    if given is None:
        return "This has no value. Give it one, or remove the line."
    if kind in _SHAPES:
        return _SHAPES[kind]
    subject = "This" if isinstance(given, Mapping | list | tuple) else quoted(given)
    return f"{detail['msg'].replace('Input', subject, 1).split(', unable to')[0]}."
