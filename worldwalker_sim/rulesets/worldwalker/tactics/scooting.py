"""Which way to Scoot a foe."""

from itertools import product

from worldwalker_sim.engine import lines
from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, both, choose, least, no, plus, times, when, wide
from ..abilities.stated_or_planned import has_tactic
from ..model.maps import PIT
from ..rules import crowd, grid, ground, paths, pits, routes
from ..rules.context import Context
from ..rules.grid import Square

_WAYS = [way for way in product((1, 0, -1), repeat=2) if any(way)]
_FAR = 127
"""Further than this is no better."""


class ScootTactics:
    def scoots(self, s: Context, attacker: Who, who: Who, squares: Values) -> Square:
        x, y = grid.toward(grid.square(attacker), grid.square(who))
        x = choose(both(x == 0, y == 0), -routes.backward(attacker), x)
        is_plain = (
            s.terms.is_duel and not ground.has(s, PIT) and paths.clear_run(s, who, (x, y), squares).length == squares
        )
        if not (d := s.only(no(both(is_plain, has_tactic(s, attacker, "scoot", "away"))))):
            return x, y
        way = _best_way(d, d.cut(attacker), d.cut(who), grid.cut(d, (x, y)), d.cut(squares))
        return s.paste(x, d, way[0]), s.paste(y, d, way[1])


def _best_way(s: Context, attacker: Who, who: Who, out: Square, squares: Values) -> Square:
    """Of the eight, where `out` is straight away. Sides that face each other try them in mirror order.

    The best ends in a pit. Failing that, unless the foe is wanted closer, it moves the foe at all, and leaves it
    furthest from the attacker's side.
    """
    closer, aside = has_tactic(s, attacker, "scoot", "closer"), has_tactic(s, attacker, "scoot", "aside")
    them, uses_pits = crowd.others(s, who), ground.has(s, PIT) and no(has_tactic(s, attacker, "pits", "never"))
    is_friend = both(them.counts, s.terms.is_duel or no(crowd.is_foe(s, attacker)))
    best: tuple[Values, Values, Values] = (-1, 0, 0)
    for forward, y in _WAYS:
        x = -forward * routes.backward(attacker)
        run = paths.clear_run(s, who, (x, y), squares)
        outward = wide(4 - abs(x - out[0]) - abs(y - out[1]))
        inward = wide(4 - abs(x + out[0]) - abs(y + out[1]))
        sideways = when(aside, 2 - abs(wide(x * out[0] + y * out[1])))
        gaps = least(grid.apart((them.x, them.y), run.end), _FAR)
        clear = wide(lines.lowest(choose(is_friend, gaps, _FAR)))
        # Each reason outweighs all those after it.
        worth = plus(times(run.length > 0, 2**14), sideways * 2**12, clear * 8, outward)
        nearness = (_FAR - least(wide(grid.apart(grid.square(attacker), run.end)), _FAR)) * 8 + inward
        falls = both(uses_pits, run.length > 0, pits.is_one(s, run.end))
        is_better = (worth := plus(choose(closer, nearness, worth), times(falls, 2**15))) > best[0]
        best = choose(is_better, worth, best[0]), choose(is_better, x, best[1]), choose(is_better, y, best[2])
    return best[1], best[2]
