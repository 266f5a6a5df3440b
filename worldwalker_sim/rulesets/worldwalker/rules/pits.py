"""Falling into a pit. The book gives falls no figures, so these are house rules."""

from worldwalker_sim.dice.die import Die
from worldwalker_sim.engine.batch import Throw, Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.game import USED
from worldwalker_sim.engine.values import Values, both, choose, either, most, no, one, plus, when
from ..model.maps import PIT
from . import conditions, defence, grid, ground, harm
from .context import Context
from .happenings import Attack
from .maps.tables import A_PIT
from .tracks import dice, severity

_SIDES = 6


def is_one(s: Context, spot: grid.Square) -> Values:
    return ground.has(s, PIT) and ground.of(s).at("kind", spot) == A_PIT


def mean_damage(s: Context, who: Who) -> Values:
    """Of a fall, for those who weigh one up."""
    return _damage(s, who, s.rules.fall_dice * (_SIDES + 1) // 2)


def _damage(s: Context, who: Who, rolled: Values) -> Values:
    """Worn armor and a shield are no help."""
    rolled = choose(s.hooks.grants("lands_lightly", s, who), rolled // 2, rolled)
    hide = defence.protection(s, who, armor=False, shield=False).ddf()
    return when(no(s.hooks.grants("lands_safely", s, who)), most(plus(rolled, -hide), 0))


def fall_if_over_one(s: Context, who: Who) -> None:
    if falling := s.only(both(is_one(s, grid.square(who)), no(who.get("climbing")))):
        _fall(falling, falling.cut(who))


@subroutine
def _fall(s: Context, who: Who) -> None:
    who.set("climbing", 1)
    who.count((USED, "Falls into a pit"))
    s.tell("  {} falls into a pit", who)
    if hard := s.only(no(either(*(s.hooks.grants(way, s, who) for way in ("lands_lightly", "lands_safely"))))):
        conditions.topple(hard, hard.cut(who))
    if not s.rules.fall_dice:
        return
    durability, throw = who.of(s.sheets.durability), Throw(who, "fall damage", Die(dice(s.rules.fall_dice, _SIDES)))
    (rolled,) = s.rows.chance.roll_together([throw], lambda rolled: rolled)
    dealt = _damage(s, who, rolled)
    if s.rows.told:
        s.tell("  the fall: {} on the dice, makes {}", rolled, one(dealt))
    harm.wound(s, who, severity(s.rules, durability, dealt), a.attacker if (a := s.find(Attack)) else who, dealt)
