"""The verbs that put marks on, count them and take them off."""

from worldwalker_sim.engine.values import most, plus
from ...model.abilities import Expression, Mark
from .. import marks
from ..contexts import Use
from ..index import index_of
from .verb import verb


@verb(name="mark", to="person=me", turns="number=1", about="person=")
def mark(s: Use, name: Mark, to: str, turns: Expression, about: str | None) -> None:
    """Put one of this ability's marks on someone. Its rules know as `other` whoever put it there, or it is `about`."""
    other = s.person(about) if about else None if to == "me" else s.me
    marks.put(s, name, s.person(to), s.me, other, most(turns(s), 1))


@verb(name="mark", from_="person|everyone=me")
def unmark(s: Use, name: Mark, from_: str) -> None:
    """Take a mark off someone; from `everyone`, those that I put there."""
    for bearer in s.everyone() if from_ == "everyone" else [s.person(from_)]:
        if m := s.only(from_ != "everyone" or bearer.get(name.by) == s.me.index):
            marks.remove(m, name, m.cut(bearer))


@verb(tag="word", from_="person=me")
def cure(s: Use, tag: str, from_: str) -> None:
    """Take off every mark with a tag, whatever ability it comes from."""
    for each in index_of(s).tagged(tag):
        marks.remove(s, each, s.person(from_))


@verb(name="mark", by="number=1", to="number=", of="person=me")
def count(s: Use, name: Mark, by: Expression, to: Expression | None, of: str) -> None:
    """Count a lasting mark up or down `by` a number, or set it `to` one."""
    marks.count(s, name, s.person(of), to(s) if to else plus(s.person(of).get(name.column), by(s)))
