"""Everything about a fight that outlives a turn, and the few questions that every rule asks of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from worldwalker_sim.engine import game
from worldwalker_sim.engine.batch import Column, Who
from worldwalker_sim.engine.formation import HOLDER, PLACE
from worldwalker_sim.engine.values import Values, both, choose, either, least, no, when
from worldwalker_sim.rulesets.worldwalker.abilities.standing import standing
from worldwalker_sim.rulesets.worldwalker.model.ladder import INCAPACITATED
from worldwalker_sim.rulesets.worldwalker.model.sheet import Sheet
from worldwalker_sim.rulesets.worldwalker.rules.cast import all_pips, full_pool

if TYPE_CHECKING:
    from worldwalker_sim.rulesets.worldwalker.game import Fight
    from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene

ABLE, WOUNDED, SPENT, CRAZED = game.STANDING, game.WOUNDED, game.SPENT_OUT, game.MAD
SURRENDERED, FLED, ABSENT = game.SURRENDERED, game.FLED, game.ABSENT
"""The column `out`, in this game's words. A foe of an earlier encounter has ABSENT added to its own."""
_NO_PLACE = 127
ENDINGS = ("wounds", "exhaustion", "madness", "surrender", "flight")
DAZED, STUNNED, UNCONSCIOUS = 1, 2, 3
"""The column `knocked`."""
FRESH = 4
"""Added to a condition that began in its bearer's own turn, and so outlasts that turn."""
LAPSING = ("knocked", "hindered", "rooted")
"""Conditions that last until the end of the bearer's next turn."""
UNTIL_NEXT_TURN = ("dodging", "exposed", "effort")
GONE, HELD, DROPPED = range(3)
"""The columns `shield` and `focus`."""
PASSING = (
    *(*LAPSING, *UNTIL_NEXT_TURN, "prone", "tangled", "grabbed_by", "grabbing", "unaware", "aided", "just_stunned"),
    *("dropped", "lost", "weapon", "shield", "focus", "owed", "covered"),
)
"""What is put right between encounters."""


def declare(fight: Fight) -> dict[str, Column]:
    cast, arms, track = fight.cast, fight.arms, fight.track

    def each(value: Callable[[Sheet], int], dtype: Any = np.int8) -> Column:
        return Column(list(map(value, cast.sheets)), dtype, cast.lineups)

    def pool(name: str) -> Column:
        return each(lambda s: full_pool(s, name) if (given := getattr(s.start, f"{name}_points")) is None else given)

    zeros = (
        *(*PASSING, "dead", "got_up", "strain", "teamwork", "teamwork_rolled"),
        *(f"unloaded {slot}" for slot in range(arms.slots)),
        *("sundered weapon", "sundered armor", "sundered shield"),
    )
    outs = [_starts_out(fight, place // cast.lineups, sheet) for place, sheet in enumerate(cast.sheets)]
    return {
        **dict.fromkeys(zeros, Column([0] * fight.size)),
        **dict.fromkeys(("surprise_round", "encounter", "lull", "how"), Column([0])),
        "order": Column(range(fight.size)),
        "out": Column(outs, lineups=cast.lineups),
        **dict.fromkeys(("x", "first x"), Column([x for x, _ in fight.field.squares], fight.field.dtype)),
        **dict.fromkeys(("y", "first y"), Column([y for _, y in fight.field.squares], fight.field.dtype)),
        "facing": Column(fight.field.facings),
        **fight.field.formations[0].columns(fight.size),
        "wounds": each(lambda s: track.state_of(s.start.wounds), track.dtype),
        "endurance": each(lambda s: s.start.endurance_lost),
        "sanity": each(lambda s: s.start.sanity_lost),
        "experience": pool("experience"),
        "hero": pool("hero"),
        "fudge": each(lambda s: max(0, s.start.fudge_points + standing(s, "fudge_points"))),
        "planning": each(lambda s: s.start.planning_points),
        **{
            f"experience in {trait}": each(lambda s: s.specific_experience.get(trait, 0))  # noqa: B023 (called at once)
            for trait in fight.specialties
        },
        "prone": each(lambda s: s.start.prone),
        "weapon": Column([own[0] for own in arms.carried], fight.arm_dtype, cast.lineups),
        "dropped": Column([-1] * fight.size, fight.arm_dtype),
        "armor": each(lambda s: bool(s.armor)),
        "shield": each(lambda s: HELD if s.shield else GONE),
        "focus": each(lambda s: HELD),
        "covered": each(lambda s: s.cover is not None),
        # A reaction's actions, as bits: those owed from the next turn, or by the other reading those not saved.
        "owed": each(lambda s: 3 * (fight.rules.reactions == "saved")),
    }


def _starts_out(fight: Fight, index: int, sheet: Sheet) -> int:
    start = sheet.start
    if fight.members[index].encounter or index in fight.book.summoned:
        return ABSENT
    if fight.track.worst[fight.track.state_of(start.wounds)] >= INCAPACITATED:
        return WOUNDED
    if start.endurance_lost >= all_pips(sheet, "endurance"):
        return SPENT
    return CRAZED if start.sanity_lost >= all_pips(sheet, "sanity") else ABLE


def tier(who: Who, condition: str) -> Values:
    return who.get(condition) & (FRESH - 1)


def able(who: Who) -> Values:
    return who.get("out") == ABLE


def helpless(who: Who) -> Values:
    out = who.get("out")
    return either(out == WOUNDED, out == SPENT, tier(who, "knocked") == UNCONSCIOUS)


def unaware(s: Scene, who: Who, of: Who | None) -> Values:
    return either(who.get("unaware") > 0, s.fight.book.grants("unaware", s, who, of))


def alert(who: Who) -> Values:
    """Able to react."""
    return both(able(who), tier(who, "knocked") < STUNNED, no(who.get("unaware")))


def shielded(who: Who) -> Values:
    return who.get("shield") == HELD


def same(first: Who, second: Who) -> Values:
    return first.index == second.index


def hostile(s: Scene, first: Who, second: Who) -> Values:
    side = s.fight.cast.side
    return first.of(side) != second.of(side)


def allied(s: Scene, first: Who, second: Who) -> Values:
    return both(no(hostile(s, first, second)), no(same(first, second)))


def own_turn(s: Scene, who: Who) -> Values:
    return False if s.actor is None else same(s.actor, who)


def foremost(s: Scene, among: Iterable[tuple[Who, Values]]) -> tuple[Who, Values]:
    """Of some combatants, each with the rows in which it will do, the first in the formation, and where one does."""
    first: Values = _NO_PLACE
    for who, will_do in among:
        first = least(first, choose(will_do, who.get(PLACE), _NO_PLACE))
    found = first < _NO_PLACE
    return s.who(s.who(when(found, first)).get(HOLDER)), found
