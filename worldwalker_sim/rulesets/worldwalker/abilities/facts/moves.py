"""Facts about moves: the one in hand, and those that I could make."""

import re
from collections.abc import Callable

from worldwalker_sim.engine.values import Values, both, either, no
from ...model.abilities import Rule
from ...rules import gear, grid, routes, state
from ...rules.happenings import Turn, Viewpoint
from ...rules.movement import Move
from ...rules.route import LEAPING, ON_FOOT
from .fact import Fact


def watches_the_path(rule: Rule) -> bool:
    """Whether a rule on another's move asks where it enters or leaves a reach, and so is asked at each step."""
    if rule.form.on not in ("moving", "moved") or rule.form.of == "me":
        return False
    return bool(re.search(r"move\.(enters|leaves)", f"{rule.form.condition} {rule.use_text} {rule.form.do}".lower()))


def _is_safe(s: Viewpoint) -> Values:
    m = s.the(Move)
    return either(m.safe, m.spared == s.me.index, m.answers.has(s.me))


def _crosses_my_reach(s: Viewpoint, inward: bool) -> Values:
    m, here, reach = s.the(Move), grid.square(s.me), gear.reach(s, s.me)
    was, will_be = (grid.between(s, here, end) <= reach for end in ((m.from_x, m.from_y), (m.to_x, m.to_y)))
    crosses = both(no(was), will_be) if inward else both(was, no(will_be))
    return both(crosses, no(_is_safe(s)), no(s.arms.ranged[s.me.get("weapon")]))


def _can_strike_the_mover(s: Viewpoint) -> Values:
    mover = s.the(Move).mover
    near = grid.gap(s, s.me, mover) <= gear.reach(s, s.me)
    return both(near, state.able(mover), no(_is_safe(s)), no(s.hooks.grants("cannot_attack", s, s.me, mover)))


def _retreat(s: Viewpoint) -> Values:
    return routes.away(s, s.me, grid.square(s.foe), state.speed(s, s.me)).length


def _is_cut_off(s: Viewpoint) -> Values:
    if s.terms.is_duel and not s.terms.field.maps:
        return False
    wanted, squares = s.the(Turn).wanted_range, state.speed(s, s.me)
    short = grid.gap(s, s.me, s.foe) - wanted
    if not (near := s.only(both(short > 0, short <= squares, no(s.the(Turn).stays)))):
        return False
    walked, flown = (
        routes.closer(near, near.me, near.foe, near.cut(squares), near.cut(wanted), through).left
        for through in (ON_FOOT, LEAPING)
    )
    return s.paste(False, near, both(walked > 0, flown == 0))


MOVES: dict[str, Fact[Callable[[Viewpoint], Values]]] = {
    "move.squares": Fact("The length of its path.", lambda s: s.the(Move).length, "move"),
    "move.safe": Fact("It allows me no free attack, or I have made one.", _is_safe, "move"),
    "move.enters": Fact(
        "This step of it comes into my melee reach. A rule that asks this is asked at each step.",
        lambda s: _crosses_my_reach(s, inward=True),
        "move",
    ),
    "move.leaves": Fact("The same, going out of my melee reach.", lambda s: _crosses_my_reach(s, inward=False), "move"),
    "move.open_to_attack": Fact("I could make a free attack on the mover where it is.", _can_strike_the_mover, "move"),
    "turn.retreat": Fact("Squares that a move away from the foe would cover.", _retreat, "plan"),
    "turn.cut_off": Fact("Only foes or pits in the way keep one move from bringing me in range.", _is_cut_off, "plan"),
}
