"""The few verbs that each serve a single entry."""

from worldwalker_sim.engine.values import both, choose, look_up, no
from worldwalker_sim.rulesets.worldwalker.abilities.language import Expression
from worldwalker_sim.rulesets.worldwalker.abilities.marks import Mark
from worldwalker_sim.rulesets.worldwalker.abilities.verbs import rise, verb
from worldwalker_sim.rulesets.worldwalker.model.house_rules import HouseRules
from worldwalker_sim.rulesets.worldwalker.model.ladder import NEAR_DEATH
from worldwalker_sim.rulesets.worldwalker.rules import grid, harm, movement, state
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.rules.tracks import severity, wound_track

_FRAIL = 0


@verb("soften", special=True, track="mark", dead="mark")
def doll_takes_wound(s: Scene, track: Mark, dead: Mark) -> None:
    """Move the wound to a doll with a Frail track, kept in one mark; the other is set when the doll is done."""
    doll = wound_track(HouseRules())
    taken = choose(s.damage > 0, severity(s.fight.rules, _FRAIL, s.damage), s.severity)
    after = look_up(doll.after, s.me.get(track.column), taken)
    s.me.set(track.column, choose(after >= doll.down_from, 0, after))
    s.me.set(dead.column, after >= doll.down_from)
    s.put("severity", 0)


@verb(special=True, keeping_gear="yes/no=yes")
def revive(s: Scene, keeping_gear: bool) -> None:
    """Come back from death, unhurt."""
    for column in ("dead", "wounds", "endurance", "strain", "knocked", "prone"):
        s.me.set(column, 0)
    if not keeping_gear:
        s.me.set("weapon", s.me.of(s.fight.arms.bare))
        for column, value in (
            ("lost", 127),
            ("dropped", -1),
            ("armor", 0),
            ("shield", state.GONE),
            ("focus", state.GONE),
        ):
            s.me.set(column, value)
    rise(s, s.me)


@verb(special=True, kind="word")
def summon(s: Scene, kind: str) -> None:
    """Bring in the allies of this name or species, who are otherwise left out of the fight."""
    for index in (index for index in s.fight.by_name if s.fight.book.cast.first[index].answers_to(kind)):
        ally = s.who(index)
        if comes := s.where(both(state.allied(s, s.me, ally), ally.get("out") == state.ABSENT), ally=ally):
            movement.make_room(comes, comes.ally)
            comes.ally.set("out", state.ABLE)
            comes.tell("  {} joins the fight", comes.ally)


@verb(special=True, burst="number")
def scorch(s: Scene, burst: Expression) -> None:
    """Fill the lowest empty wound box of everyone near where my foremost foe began, until they are dead."""
    foes = ((who, both(state.hostile(s, s.me, who), who.get("out") < state.ABSENT)) for who in s.everyone())
    foe, found = state.foremost(s, foes)
    centre = foe.get("first x"), foe.get("first y")
    for victim in s.everyone():
        inside = grid.apart(centre, grid.square(victim)) <= burst(s)
        present = both(victim.get("out") < state.FLED, no(victim.get("dead")))
        if burnt := s.where(both(found, inside, present), victim=victim):
            box = look_up(s.fight.track.lowest_empty, burnt.victim.get("wounds"))
            harm.wound(burnt, burnt.victim, choose(box > NEAR_DEATH, NEAR_DEATH, box), burnt.me)


@verb("plan", special=True)
def mimic(s: Scene) -> None:
    """Take a standard action that another's ability gave within the last round, paying its costs as well."""
    # The book replaces this rule with a copy of each such action, so there is nothing left to do here.
