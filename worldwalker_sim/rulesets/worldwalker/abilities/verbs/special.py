"""The few verbs that each serve a single entry."""

from worldwalker_sim.engine.flow import repeat
from worldwalker_sim.engine.values import Values, both, choose, look_up, one
from worldwalker_sim.rulesets.common.targeting import foremost
from ...model.abilities import Expression, Mark
from ...model.house_rules import HouseRules
from ...rules import items, movement, state
from ...rules.happenings import Wound
from ...rules.tracks import severity, wound_track
from ..contexts import Use
from ..facts.people import absent_allies
from .states import rise
from .verb import verb

_FRAIL = 0


@verb("soften", special=True, track="mark", dead="mark")
def doll_takes_wound(s: Use, track: Mark, dead: Mark) -> None:
    """Move the wound to a doll with a Frail track, kept in one mark; the other is set when the doll is done."""
    doll, w = wound_track(HouseRules()), s.the(Wound)
    taken = choose(w.damage > 0, severity(s.rules, _FRAIL, w.damage), w.severity)
    after = look_up(doll.after, s.me.get(track.column), taken)
    s.me.set(track.column, choose(after >= doll.down_from, 0, after))
    s.me.set(dead.column, after >= doll.down_from)
    w.severity = 0
    s.tell("  the doll takes the wound{}", lambda: ", and is destroyed" * (one(after) >= doll.down_from))


@verb(special=True, keeping_gear="yes/no=yes")
def revive(s: Use, keeping_gear: bool) -> None:
    """Come back from death, unhurt."""
    for column in ("dead", "wounds", "endurance", "strain", "knocked", "prone"):
        s.me.set(column, 0)
    if not keeping_gear:
        items.drop_all(s, s.me)
    rise(s, s.me)


@verb(special=True, kind="word", most_="number=")
def summon(s: Use, kind: str, most_: Expression | None) -> None:
    """Bring in the allies of this name or species, or at `most` so many. They are otherwise left out of the fight."""

    def bring_one(s: Use, number: Values) -> Values:
        ally, found = foremost(s.rows, absent_allies(s, s.me, kind))
        if comes := s.only(found := both(found, not most_ or most_(s) > number)):
            movement.make_room(comes, ally := comes.cut(ally))
            ally.set("out", state.ABLE)
            comes.tell("  {} joins the fight", ally)
        return found

    repeat(s, len(absent_allies(s, s.me, kind)), bring_one)


@verb("plan", special=True)
def mimic(s: Use) -> None:
    """Take a standard action that another's ability gave within the last round, paying its costs as well."""
    # The index replaces this rule with a copy of each such action, so there is nothing left to do here.
