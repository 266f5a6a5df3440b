"""What is known in the middle of a step: whose turn it is, the attack in hand, the roll just made."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from numpy import ndarray

from worldwalker_sim.engine.batch import Rows, Who
from worldwalker_sim.engine.values import Values, varies
from worldwalker_sim.rulesets.worldwalker.rules.modifiers import Mods

if TYPE_CHECKING:
    from worldwalker_sim.rulesets.worldwalker.game import Fight

_PER_ROW = (ndarray, Who, Mods)


class Scene:
    """Named values for some rows. An inner scene sees those of the scene around it, narrowed when first read.

    `put` changes a value in the scene that introduced it, so a rule that fires in a few rows alters just those.
    """

    def __init__(self, fight: Fight, rows: Rows, outer: Scene | None = None, /, **values: Any) -> None:
        self.__dict__ = values
        self._own = tuple(values)
        self.fight, self.rows, self._outer = fight, rows, outer

    def __getattr__(self, name: str) -> Any:
        outer = self._outer
        if outer is None:
            raise AttributeError(name)
        known = outer.__dict__
        value = known[name] if name in known else outer.__getattr__(name)
        if type(value) in _PER_ROW and outer.rows is not self.rows:
            value = value.cut(self.rows) if type(value) is Mods else self.rows.cut(value)
        self.__dict__[name] = value
        return value

    def new(self, **values: Any) -> Scene:
        """The same rows, with more values."""
        return Scene(self.fight, self.rows, self, **values)

    def only(self, mask: Values) -> Scene | None:
        """The rows where the mask is true, or None if there are none."""
        if not varies(mask):
            return self if mask else None
        rows = self.rows.only(mask)
        if not rows.size:
            return None
        return self if rows.pick is None else Scene(self.fight, rows, self)

    def where(self, mask: Values, **values: Any) -> Scene | None:
        """`new` and then `only`, for values that are given for all of these rows."""
        return self.new(**values).only(mask) if varies(mask) or mask else None

    def put(self, name: str, value: Any) -> None:
        self.__dict__[name] = value
        outer = self._outer
        if name in self._own or outer is None:
            return
        if outer.rows is not self.rows:
            whole = getattr(outer, name)
            if type(whole) is Mods:
                value = whole.pasted(self.rows, value)
            elif type(whole) is Who:
                value = Who(outer.rows, self.rows.paste(whole.index, value.index))
            else:
                value = self.rows.paste(whole, value)
        outer.put(name, value)

    def who(self, index: Values) -> Who:
        return Who(self.rows, index)

    def everyone(self) -> list[Who]:
        """In order of name. Where it matters who comes first, use `state.foremost`."""
        return [Who(self.rows, index) for index in self.fight.by_name]

    def tell(self, text: str, *parts: Any) -> None:
        self.rows.tell(text, *parts)


def outermost(fight: Fight, rows: Rows) -> Scene:
    """The scene of a step, before anyone's turn has begun."""
    return Scene(
        fight, rows, None, actor=None, spotted=False, reaction=False, telling=False, under_way=(), fallen=[], drained=[]
    )
