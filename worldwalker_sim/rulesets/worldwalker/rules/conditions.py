"""Dazed, hindered, rooted and prone: how they begin and end."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, most, one, when
from . import holds
from .context import Context
from .state import DAZED, FRESH, KEPT, LAPSING, STUNNED, able, own_turn, tier

_WORDS = {
    "knocked": ("", "dazed", "stunned", "unconscious"),
    "hindered": ("", "hindered (-M)", "hindered (-1)", "hindered (-2)"),
    "rooted": ("", "slowed to half speed", "rooted to the spot"),
}


def afflict(s: Context, who: Who, condition: str, degree: Values) -> None:
    """Begin a condition that lasts until the end of its bearer's next turn. The stronger degree wins."""
    if condition == "knocked" and not s.rules.repeat_stuns:
        degree = choose(both(degree >= STUNNED, who.get("just_stunned") > 0), DAZED, degree)
    before = who.get(condition)
    fresh = when(both(own_turn(s, who), degree > 0), FRESH)
    who.set(condition, most(before & (FRESH - 1), degree) | (before & FRESH) | fresh)
    if s.rows.told and one(degree) and one(able(who)):
        s.tell("  {} is {}", who, _WORDS[condition][one(degree)])
    _let_go_if_stunned(s, who, condition, degree)


def keep(s: Context, who: Who, condition: str, degree: Values) -> None:
    """Hold it in a condition until this is called with 0."""
    before = tier(who, condition)
    who.set(KEPT[condition], degree)
    if s.rows.told and one(degree) > one(before):
        s.tell("  {} is {}", who, _WORDS[condition][one(degree)])
    _let_go_if_stunned(s, who, condition, degree)


def _let_go_if_stunned(s: Context, who: Who, condition: str, degree: Values) -> None:
    if condition == "knocked" and (c := s.only(both(who.get("grabbing") > 0, degree >= STUNNED))):
        holds.let_go(c, c.cut(who))


def lapse(s: Context, who: Who) -> None:
    """As its turn ends."""
    if not s.rules.repeat_stuns:
        who.set("just_stunned", tier(who, "knocked") >= STUNNED)
    for condition in LAPSING:
        now = who.get(condition)
        if anywhere(now):
            lasts = either(now >= FRESH, condition != "knocked" and who.get("tangled") > 0)
            who.set(condition, when(lasts, now & (FRESH - 1)))


def topple(s: Context, who: Who) -> None:
    who.set("prone", 1)
    s.tell("  {} is prone", who)
