"""Facts about the attack in hand."""

from typing import Any

from worldwalker_sim.engine.values import Values, both, either, look_up, most, no
from worldwalker_sim.scenario.names import fold, match
from ...rules import defence, economy, hits, state
from ...rules.arms import Arm
from ...rules.happenings import Attack, Hit, Viewpoint
from ...rules.tracks import rung
from .. import estimates
from ..contexts import Burst
from .fact import Fact, MomentFact, of_context, with_word
from .people import weapon_sorts


def _is_area(a: Attack) -> bool:
    return bool(a.power and a.power.area)


def _includes_other(s: Viewpoint) -> Values:
    a = s.the(Attack)
    caught = burst.caught if _is_area(a) and (burst := s.find(Burst)) else ()
    return either(
        state.same(a.target, s.other), *(both(s.cut(mask), one.index == s.other.index) for one, mask in caught)
    )


def _answered(s: Viewpoint) -> Values:
    moved_in = both(s.me.get("struck the mover") > 0, state.own_turn(s, s.the(Attack).attacker))
    return either(s.me.get("has answered") > 0, moved_in)


def _earns_points(a: Attack) -> Values:
    return not a.power and a.arms.of(a.arm, lambda arm: not (arm.spell and arm.spell.dice))


def _is_of_kind(s: Viewpoint, kind: str) -> Values:
    if not (a := s.find(Attack)):
        return False
    if not (power := a.power) or not power.of_ability:
        return a.arms.of(a.arm, _arm_is_of_kind, kind)
    general = {"area": power.area, "magic": power.magic, "mundane": not power.magic}
    general |= {"melee": power.touch, "ranged": not (power.touch or power.area)}
    return general.get(fold(kind), fold(kind) in map(fold, (power.name, *power.kinds)))


def _arm_is_of_kind(arm: Arm, kind: str) -> bool:
    items = (each.entry for each in (*arm.sheet.abilities, *arm.powers) if each.entry.form.weapon)
    own = [entry for entry in items if arm.is_kind(entry.name)]
    is_magic = bool(arm.spell) or any(entry.is_magic for entry in own) or arm.is_kind("magic")
    general = {
        "magic": is_magic,
        "mundane": not is_magic,
        "melee": not arm.weapon.range,
        "ranged": bool(arm.weapon.range),
    }
    return general.get(fold(kind), arm.is_kind(kind) or any(match(kind, entry.form.deals) for entry in own))


def _stakes_at_maximum(a: Attack) -> Values:
    if a.power and a.power.damage:
        return estimates.stakes(a, a.power.damage[1] - a.power.damage[0])
    faces = a.tables.damage.faces
    above_average = (faces[:, -1] - faces.mean(axis=1)).astype(faces.dtype)
    return estimates.stakes(a, look_up(above_average, rung(hits.effect_value(a))))


ATTACKS: dict[str, MomentFact] = {
    "attack.points": of_context(
        Attack, "The hit's Effect Points.", lambda a: most(a.points if isinstance(a, Hit) else 0, a.margin + 1), "hit"
    ),
    "attack.stakes": of_context(
        Attack, "The percentage of its target that the hit should take.", estimates.stakes, "hit"
    ),
    "attack.stakes_with": with_word(Attack, "The same with so much more damage.", estimates.stakes, "hit", "number"),
    "attack.stakes_at_maximum": of_context(Attack, "About the same with maximum damage.", _stakes_at_maximum, "hit"),
    "attack.stakes_without_ddf": of_context(
        Attack, "The same if the target had no DDF.", lambda a: estimates.stakes(a.without_ddf()), "hit"
    ),
    "attack.blockable": Fact("I could still Block it.", lambda s: defence.blockable(s.the(Attack), s.me), "hit"),
    "attack.open_to_block": of_context(
        Attack,
        "It is a melee attack that nothing has tried to Block.",
        lambda a: no(either(a.cancelled, a.block_tried, a.arms.ranged[a.arm])),
        "hit",
    ),
    "attack.block_chance": Fact(
        "In percent, that my Block would hold.", lambda s: estimates.block_chance(s.the(Attack), s.me), "hit"
    ),
    "attack.can_react": Fact(
        "I have an action to Block with.",
        lambda s: either(defence.blocks_by_move(s.the(Attack), s.me), economy.reacts_by_standard(s.me)),
        "hit",
    ),
    "attack.maximum": of_context(Attack, "It already does maximum damage.", lambda a: a.max_damage, "attack"),
    "attack.hit": of_context(Attack, "It hit, and was not Blocked or cancelled.", lambda a: a.hit, "attack"),
    "attack.missed": of_context(Attack, "The roll failed, or concealment spoiled it.", lambda a: a.missed, "attack"),
    "attack.cancelled": of_context(Attack, "Something has already stopped it.", lambda a: a.cancelled, "attack"),
    "attack.at_me": Fact("I am its target.", lambda s: state.same(s.the(Attack).target, s.me), "attack"),
    "attack.at_other": Fact(
        "The one that this mark is about is its target, or in its area.", _includes_other, "attack other"
    ),
    "attack.area": of_context(Attack, "It is a burst or a blast.", _is_area, "attack"),
    "attack.first": Fact(
        "It is not an area attack that has already reached someone else.",
        lambda s: burst.reached == 0 if _is_area(s.the(Attack)) and (burst := s.find(Burst)) else True,
        "attack",
    ),
    "attack.earns_points": of_context(
        Attack, "A hit brings Effect Points, unlike a gaze, a blast or a manoeuvre.", _earns_points, "attack"
    ),
    "attack.taken": of_context(
        Attack, "Someone has taken it in its first target's place.", lambda a: a.taken, "attack"
    ),
    "attack.weapon_sort": of_context(
        Attack,
        "The same number as `weapon_sort`, for what it is made with.",
        lambda a: 0 if a.power and a.power.of_ability else a.arms.derived(weapon_sorts)[a.arm],
        "attack",
    ),
    "attack.basic": of_context(Attack, "It is not part of an ability's action.", lambda a: no(a.special), "attack"),
    "attack.answered": Fact("It, or the move that led up to it, has drawn a free attack of mine.", _answered, "attack"),
    "attack.ranged": Fact(
        "There is an attack, and it is a shot or a spell.",
        lambda s: (
            (not a.power.touch if a.power and a.power.of_ability else s.arms.ranged[a.arm])
            if (a := s.find(Attack))
            else False
        ),
    ),
    "attack.of": Fact[Any](
        "There is an attack, and it is of this kind: a weapon's name or kind, what an ability `deals`, or melee, "
        "ranged, area, magic or mundane.",
        _is_of_kind,
        takes="word",
    ),
    "attack.ignores_ddf": of_context(
        Attack, "No DDF counts against it.", lambda a: either(a.no_ddf, a.power and a.power.ignores_ddf), "attack"
    ),
    "attack.ignores_shields": Fact(
        "There is an attack, and it ignores shields.",
        lambda s: s.arms.ignores_shields[a.arm] if (a := s.find(Attack)) else False,
    ),
}
