"""`Context`: some fights of a batch, and what is known in them in the middle of a step.

A context is a typed record of values with one for each fight. `only` narrows it to some of the fights. The narrower one
reads a field from the wider when it is first needed, and writes back to it, so a rule alters just the fights that it
fires in.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from functools import reduce
from itertools import takewhile
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar, cast, dataclass_transform

from numpy import ndarray

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.flow import Outside
from worldwalker_sim.engine.values import Values, varies
from ..model.house_rules import HouseRules
from .arms import Arms
from .hooks import Hooks
from .modifiers import Mods
from .several import Several
from .sheet_tables import SheetTables
from .terms import Terms
from .tracks import RuleTables

C = TypeVar("C", bound="Context")
T = TypeVar("T")
_RECORDS = (Mods, Several)
_PER_ROW = (ndarray, Who, *_RECORDS)
_VARYING = re.compile(r"\b(Values|Any|Who|Mods|Several)\b")


@dataclass_transform(kw_only_default=True, eq_default=False)
class Context:
    """A subclass declares its fields as a dataclass does."""

    rows: Rows
    actor: Who | None
    """Whose turn it is."""
    reaction: bool
    """Whether this comes of a free attack or of spoiling a point, which set off no more of either."""
    terms: Terms
    rules: HouseRules
    tables: RuleTables
    sheets: SheetTables
    arms: Arms
    hooks: Hooks[Context]
    policy: object
    """`ask` gives it its type, whose methods take contexts."""

    _shared: dict[str, object]
    _outer: Context | None
    """What this happens within."""
    _source: Context | None
    """What has the fields that are not its `_own`."""
    _own: Collection[str]
    _defaults: ClassVar[dict[str, object]] = {}
    _varying: ClassVar[frozenset[str]] = frozenset({"actor"})
    """The fields that may differ between fights."""

    def __init_subclass__(cls, kw_only: bool = True) -> None:
        # Left on the class, a default would hide the value that a wider context has.
        own = {name: vars(cls)[name] for name in vars(cls).get("__annotations__", ()) if name in vars(cls)}
        for name in own:
            delattr(cls, name)
        cls._defaults = {name: v for base in cls.__mro__ for name, v in vars(base).get("_defaults", {}).items()} | own
        declared = (field for base in cls.__mro__ for field in vars(base).get("__annotations__", {}).items())
        cls._varying = frozenset(name for name, kind in declared if _VARYING.search(str(kind)))

    def __init__(self, outer: Context, /, **fields: object) -> None:
        self._fill(outer.rows, outer, outer, self._defaults | fields)

    def _fill(self, rows: Rows, outer: Context, source: Context, own: dict[str, object]) -> Self:
        shared = outer._shared
        values = {**shared, **own, "rows": rows, "_shared": shared, "_outer": outer, "_source": source, "_own": own}
        object.__setattr__(self, "__dict__", values)
        return self

    def _with(self, **fields: object) -> Self:
        """The same, but with fields of its own in place of these."""
        return object.__new__(type(self))._fill(self.rows, self, self, fields)

    @staticmethod
    def outermost(rows: Rows, actor: Who | None, **shared: object) -> Context:
        own = {"actor": actor, "reaction": False}
        s = object.__new__(Context)
        vars(s).update(shared, **own, rows=rows, _shared=shared, _outer=None, _source=None, _own=own)
        return s

    def anew(self, rows: Rows) -> Context:
        """For any fights of the batch, outside anyone's turn."""
        return Context.outermost(rows, None, **self._shared)

    # Hidden from mypy, which would otherwise let any name be read and written.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if (source := self._source) is None:
                raise AttributeError(name)
            known = source.__dict__
            value = known[name] if name in known else source.__getattr__(name)
            if source.rows is not self.rows and isinstance(value, _PER_ROW):
                value = value.cut(self.rows) if type(value) in _RECORDS else self.rows.cut(value)
            self.__dict__[name] = value
            return value

        def __setattr__(self, name, value):
            self.__dict__[name] = value
            if name in self._own:
                return
            if (source := self._source) is None:
                raise AttributeError(name)
            if source.rows is not self.rows:
                whole = getattr(source, name)
                if type(whole) in _RECORDS:
                    value = whole.pasted(self.rows, value)
                elif isinstance(whole, Who):
                    value = source.rows.who(self.rows.paste(whole.index, value.index))
                else:
                    value = self.rows.paste(whole, value)
            source.__setattr__(name, value)

    def only(self, mask: Values) -> Self | None:
        """The fights where the mask is true, or None if there are none."""
        if not varies(mask):
            return self if mask else None
        rows = self.rows.only(mask)
        if not rows.size:
            return None
        return self if rows.pick is None else object.__new__(type(self))._fill(rows, self, self, {})

    def cut(self, values: T) -> T:
        """Values, or a `Who`, of any wider context, narrowed to this one."""
        if isinstance(values, Who):
            return values if values.rows is self.rows else cast(T, self.rows.who(self.cut(values.index)))
        # Each narrowing leaves fewer fights, so an array's length says which context it is of.
        if not isinstance(values, ndarray) or len(values) == self.rows.size:
            return values
        assert self._outer
        wider = self._outer.cut(values)
        return cast(T, wider if self._outer.rows is self.rows else self.rows.cut(wider))

    def paste(self, whole: Values, part: Context, values: Values) -> Values:
        """The reverse: `whole`, with other values in the fights of a narrower context."""
        while part.rows is not self.rows:
            assert part._outer
            if part._outer.rows is not part.rows:
                values = part.rows.paste(part._outer.cut(whole), values)
            part = part._outer
        return values

    def find(self, kind: type[C]) -> C | None:
        """The innermost context of a kind that this is or happens within, narrowed to these fights."""
        if isinstance(self, kind):
            return self
        known, outer = self.__dict__, self._outer
        if (name := kind.__name__) not in known:
            found = outer and outer.find(kind)
            if found and found.rows is not self.rows:
                found = object.__new__(type(found))._fill(self.rows, found, found, {})
            known[name] = found
        return cast("C | None", known[name])

    def the(self, kind: type[C]) -> C:
        """The same, where there is sure to be one."""
        found = self.find(kind)
        assert found, kind
        return found

    def outward(self) -> Iterator[Context]:
        """This, and all that it happens within."""
        s: Context | None = self
        while s:
            yield s
            s = s._outer

    def comes_of(self, cause: object) -> bool:
        """Whether it happens within a context that has this as its `_cause`."""
        return vars(self).get("_cause") is cause or bool(self._outer and self._outer.comes_of(cause))

    def inside(self, inner: Context) -> Self:
        """This again, but happening within something that it began."""
        return object.__new__(type(self))._fill(self.rows, inner, self, {})

    def within(self, inner: Context) -> Self:
        """The same, where what it began has been narrowed to fewer fights."""
        path = list(takewhile(lambda s: s.rows is not self.rows, inner.outward()))
        narrowed = self
        for step in reversed(path):
            if step.rows is not narrowed.rows:
                narrowed = object.__new__(type(self))._fill(step.rows, narrowed, narrowed, {})
        return narrowed.inside(inner)

    def reacting(self) -> Self:
        return self._with(reaction=True)

    def who(self, index: Values) -> Who:
        return self.rows.who(index)

    def everyone(self) -> list[Who]:
        """In order of name. Where it matters who comes first, use `foremost`."""
        return list(map(self.rows.who, self.terms.by_name))

    def tell(self, text: str, *parts: object, is_decisive: Values = False) -> None:
        self.rows.tell(text, *parts, is_decisive=is_decisive)

    # A loop or a subroutine that is being compiled reaches the contexts around it by these three. See `_Beyond`.

    @classmethod
    def stand_in(cls, like: Self, rows: Rows, outside: Outside) -> Self:
        return cast(Self, _Beyond(rows, like._shared, outside, (), {}).context(cls))

    def answer(self, question: Any) -> Any:
        ask, kinds, what = question
        s = reduce(Context.the, kinds, self)
        if ask == "find":
            found, nearest = s.find(what), self.find(what)
            return found and (type(found), bool(nearest and nearest._whole is found._whole))
        return getattr(s, what) if ask == "field" else s.comes_of(what)

    def accept(self, question: Any, value: Any) -> None:
        setattr(reduce(Context.the, question[1], self), question[2], value)

    @property
    def _whole(self) -> Context:
        """What this is a narrowing of."""
        source = self._source
        return source._whole if source is self._outer and isinstance(source, Context) and not self._own else self


class _Beyond:
    """What a stand-in has for its outer context. `kinds` are the steps of `find` that lead to what it stands for."""

    def __init__(
        self, rows: Rows, shared: object, outside: Outside, kinds: tuple[type, ...], found: dict[object, Context]
    ) -> None:
        vars(self).update(rows=rows, _shared=shared, _outer=None, _outside=outside, _kinds=kinds, _found=found)

    def context(self, kind: type[Context]) -> Context:
        vars(self)["_varying"], beyond = kind._varying, cast(Context, self)
        return object.__new__(kind)._fill(self.rows, beyond, beyond, {})

    def __getattr__(self, name: str) -> Any:
        return self._outside.ask(("field", self._kinds, name), name in self._varying)

    def __setattr__(self, name: str, value: object) -> None:
        self._outside.update(("field", self._kinds, name), value)

    def comes_of(self, cause: object) -> bool:
        return bool(self._outside.ask(("cause", self._kinds, cause)))

    def find(self, kind: type[Context]) -> Context | None:
        if not (answer := self._outside.ask(("find", self._kinds, kind))):
            return None
        # One context has one stand-in, by whichever way it is found.
        kind, is_nearest = answer
        if (kinds := (kind,) if is_nearest else (*self._kinds, kind)) not in self._found:
            self._found[kinds] = _Beyond(self.rows, self._shared, self._outside, kinds, self._found).context(kind)
        return cast(Context, self._found[kinds])


class Inner(Context, kw_only=False):
    """A context that begins within another, which is its first argument."""

    _within: Context
