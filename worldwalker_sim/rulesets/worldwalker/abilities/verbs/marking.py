"""The verbs that put marks on, count them and take them off."""

from worldwalker_sim.engine.values import most, plus, wide
from ...model.abilities import Expression, Mark
from .. import marks
from ..contexts import Use
from ..index import index_of
from .verb import verb


@verb(name="mark", to="person=me", turns="number=1", about="person=", quiet="yes/no=no")
def mark(s: Use, name: Mark, to: str, turns: Expression, about: str | None, quiet: bool) -> None:
    """Put one of this ability's marks on someone. Its rules know as `other` whoever put it there, or it is `about`."""
    marks.put(s, name, s.person(to), s.me, s.person(about) if about else s.partner_of(to), most(turns(s), 1), quiet)


@verb(name="mark", from_="person|everyone=me")
def unmark(s: Use, name: Mark, from_: str) -> None:
    """Take off the mark that I put on someone, or on `everyone`. From me it takes all, or in a mark's rule that one."""
    if from_ == "everyone":
        for bearer in s.everyone() if name.is_paired or name.is_on_others else [s.me]:
            marks.remove(s, name, bearer, s.me)
    elif from_ == "me" and s.owned.rule.mark != name:
        marks.remove_all(s, name, s.me)
    else:
        marks.remove(s, name, s.person(from_), s.partner_of(from_))


@verb(tag="word", from_="person=me")
def cure(s: Use, tag: str, from_: str) -> None:
    """Take off every mark with a tag, whatever ability it comes from."""
    for each in index_of(s).tagged(tag):
        marks.remove_all(s, each, s.person(from_))


@verb(name="mark", by="count=1", to="count=", of="person=me", quiet="yes/no=no")
def count(s: Use, name: Mark, by: Expression, to: Expression | None, of: str, quiet: bool) -> None:
    """Count a lasting mark up or down `by` a number, or set it `to` one. My count on another is mine alone."""
    bearer, other = s.person(of), s.partner_of(of)
    marks.count(s, name, bearer, other, to(s) if to else plus(wide(marks.left(name, bearer, other)), by(s)))
    if not quiet:
        s.tell("  {}'s count of {} is {}", bearer, name.word, lambda: marks.left(name, bearer, other))
