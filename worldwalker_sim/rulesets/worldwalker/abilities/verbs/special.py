"""The few verbs that each serve a single entry."""

from worldwalker_sim.engine.values import both, choose, look_up, no
from worldwalker_sim.rulesets.common.targeting import foremost
from ...model.abilities import Expression, Mark
from ...model.house_rules import HouseRules
from ...model.ladder import NEAR_DEATH
from ...model.sheet import Sheet
from ...rules import grid, harm, items, movement, state
from ...rules.happenings import Wound
from ...rules.tracks import severity, wound_track
from ..contexts import Use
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


@verb(special=True, keeping_gear="yes/no=yes")
def revive(s: Use, keeping_gear: bool) -> None:
    """Come back from death, unhurt."""
    for column in ("dead", "wounds", "endurance", "strain", "knocked", "prone"):
        s.me.set(column, 0)
    if not keeping_gear:
        items.drop_all(s, s.me)
    rise(s, s.me)


@verb(special=True, kind="word")
def summon(s: Use, kind: str) -> None:
    """Bring in the allies of this name or species, who are otherwise left out of the fight."""
    for ally in s.everyone():
        named = s.sheets.of(ally, Sheet.answers_to, kind)
        if comes := s.only(both(named, state.allied(s, s.me, ally), ally.get("out") == state.ABSENT)):
            movement.make_room(comes, ally := comes.cut(ally))
            ally.set("out", state.ABLE)
            comes.tell("  {} joins the fight", ally)


@verb(special=True, burst="number")
def scorch(s: Use, burst: Expression) -> None:
    """Fill the lowest empty wound box of everyone near where my foremost foe began, until they are dead."""
    foes = ((who, both(state.hostile(s, s.me, who), who.get("out") < state.ABSENT)) for who in s.everyone())
    foe, found = foremost(s.rows, foes)
    centre = foe.get("first x"), foe.get("first y")
    for victim in s.everyone():
        inside = grid.apart(centre, grid.square(victim)) <= burst(s)
        present = both(victim.get("out") < state.FLED, no(victim.get("dead")))
        if burnt := s.only(both(found, inside, present)):
            victim = burnt.cut(victim)
            box = look_up(s.tables.wounds.lowest_empty, victim.get("wounds"))
            harm.wound(burnt, victim, choose(box > NEAR_DEATH, NEAR_DEATH, box), burnt.me)


@verb("plan", special=True)
def mimic(s: Use) -> None:
    """Take a standard action that another's ability gave within the last round, paying its costs as well."""
    # The index replaces this rule with a copy of each such action, so there is nothing left to do here.
