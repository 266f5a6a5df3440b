"""`Context`: some fights of a batch, and what is known in them in the middle of a step.

A context is a typed record of values with one for each fight. `only` narrows it to some of the fights. The narrower one
reads a field from the wider when it is first needed, and writes back to it, so a rule alters just the fights that it
fires in.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import takewhile
from typing import TYPE_CHECKING, ClassVar, Self, TypeVar, cast, dataclass_transform

from numpy import ndarray

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.values import Values, varies
from ..model.house_rules import HouseRules
from .arms import Arms
from .hooks import Hooks
from .modifiers import Mods
from .sheet_tables import SheetTables
from .terms import Terms
from .tracks import RuleTables

C = TypeVar("C", bound="Context")
T = TypeVar("T")
_PER_ROW = (ndarray, Who, Mods)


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
    fallen: list[Rows]
    """The fights in which someone has gone out during this step."""
    drained: list[Who]
    """Those who have spent a pip during this step."""

    _shared: dict[str, object]
    _outer: Context | None
    """What this happens within."""
    _source: Context | None
    """What has the fields that are not its `_own`."""
    _own: Collection[str]
    _defaults: ClassVar[dict[str, object]] = {}

    def __init_subclass__(cls, kw_only: bool = True) -> None:
        # Left on the class, a default would hide the value that a wider context has.
        own = {name: vars(cls)[name] for name in vars(cls).get("__annotations__", ()) if name in vars(cls)}
        for name in own:
            delattr(cls, name)
        cls._defaults = {name: v for base in cls.__mro__ for name, v in vars(base).get("_defaults", {}).items()} | own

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
        shared |= {"fallen": [], "drained": []}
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
            if type(value) in _PER_ROW and source.rows is not self.rows:
                value = value.cut(self.rows) if type(value) is Mods else self.rows.cut(value)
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
                if type(whole) is Mods:
                    value = whole.pasted(self.rows, value)
                elif type(whole) is Who:
                    value = Who(source.rows, self.rows.paste(whole.index, value.index))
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
            return values if values.rows is self.rows else cast(T, Who(self.rows, self.cut(values.index)))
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
        return Who(self.rows, index)

    def everyone(self) -> list[Who]:
        """In order of name. Where it matters who comes first, use `foremost`."""
        return [Who(self.rows, index) for index in self.terms.by_name]

    def tell(self, text: str, *parts: object) -> None:
        self.rows.tell(text, *parts)


class Inner(Context, kw_only=False):
    """A context that begins within another, which is its first argument."""

    _within: Context
