"""The number that an attack needs. Fights and printed odds use `skill` and `guard`; estimates use the parts."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.tables import figure
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, most, no, when
from ..model import tables
from ..model.sheet import Weapon
from .setup import (
    FROZEN,
    GRAB,
    IMMOBILIZED,
    SEMI_CONSCIOUS,
    SURPRISED,
    UNAWARE,
    UNCONSCIOUS,
    UP,
    Setup,
    target_of,
    total,
)

Modifiers = dict[str, Values]
"""The parts of that number, by the name that a replay gives each."""


def need(*terms: Values) -> Values:
    """What the d20 must not exceed. A defense is a negative term."""
    return total(tables.TO_HIT, *terms)


def chance(*terms: int) -> float:
    return tables.chance(need(*terms))


def damage_rate(weapon: Weapon, defense: int) -> float:
    """The damage to expect from a round of it at close quarters."""
    return chance(weapon.attack, -defense) * weapon.damage.mean / weapon.actions


def exposure(
    weapon: Weapon,
    *,
    surprised: Values = False,
    unseen: Values = False,
    helpless: Values = False,
    covered: Values = False,
    unaware: Values = False,
) -> Modifiers:
    """What the target's situation does to an attack. Of the last three, only the first that holds counts."""
    return {
        "surprised target": when(surprised, tables.SURPRISED_DEFENSE),
        "unseen target": when(unseen, -(tables.UNSEEN_RANGED if weapon.range else tables.UNSEEN_CLOSE)),
        "immobilized target": when(helpless, tables.IMMOBILIZED_TARGET),
        "covered target": when(both(covered, no(helpless)), tables.COVERED_TARGET),
        "target not defending": when(both(unaware, no(helpless), no(covered)), tables.UNAWARE_TARGET),
    }


def melee_cover(crowd: Values) -> Values:
    """The cover of a target in a close combat of so many, as a place in `COVERS`."""
    return total(tables.COVERS.index("strong"), crowd >= tables.CROWD)


def skill(setup: Setup, me: Who, weapon: Weapon, called: Values) -> Modifiers:
    return {
        "attack": figure(weapon.attack),
        "injuries": -me.get("injuries"),
        "combat points": -me.get("paid"),
        "high ground": when(setup.on_its_ground(me), figure(setup.sheets[me.index].attack_from_ground)),
        "surprised": when(me.get("surprise") == SURPRISED, -tables.SURPRISED_ATTACK),
        "called shot": when(called, -tables.CALLED_SHOT),
        "range": -(most(setup.distance(me, target_of(me)) - 1, 0) // figure(weapon.range)) if weapon.range else 0,
    }


def guard(setup: Setup, me: Who, foe: Who, weapon: Weapon, crowd_cover: Values = 0) -> Modifiers:
    state = foe.get("state") if setup.policy.finishers else UP
    surprise = foe.get("surprise")
    helpless = either(foe.get("held") == IMMOBILIZED, state >= UNCONSCIOUS)
    agility, posted = foe.of(setup.agility), setup.on_its_ground(foe)
    terms = {
        "defense": -foe.of(setup.defense),
        "cover or high ground": -when(posted, foe.of(setup.ground)),
        "defense from combat points": -foe.get("bought_defense"),
        "no Agility": choose(helpless, agility, when(state == SEMI_CONSCIOUS, most(agility, 0))),
        **exposure(
            weapon,
            surprised=either(surprise == SURPRISED, surprise == FROZEN),
            unseen=foe.of(setup.unseen),
            helpless=helpless,
            covered=both(me.get("covering") > 0, me.get("target") == foe.index),
            unaware=either(surprise == UNAWARE, foe.of(setup.open)),
        ),
    }
    if setup.policy.grapplers:
        grappling = either(foe.get("action") == GRAB, foe.get("holding") > 0)
        terms["grappling target"] = when(grappling, tables.GRAPPLER_DEFENSE)
    if setup.one_foe.any:
        terms["small shield turned away"] = when(foe.get("target") != me.index, foe.of(setup.one_foe))
    if anywhere(crowd_cover):
        # The better cover counts, and the weakest kind is worth nothing to any but a warrior.
        own = most(when(posted, foe.of(setup.cover)), total(no(foe.of(setup.warrior))))
        terms["firing into close combat"] = -most(crowd_cover - own, 0)
    return terms


def is_never_met(setup: Setup) -> bool:
    """Whether no plain attack can ever land. When in doubt it says no, and the fight runs to its last round."""
    if any(s.missile or s.covering or s.immobilized or not s.defending or not s.drawn for s in setup.sheets):
        return False
    return not any(
        chance(
            sheet.close.attack + sheet.attack_from_ground,
            foe.one_foe_defense - foe.defense,
            *exposure(sheet.close, unaware=foe.surprise != "none").values(),
        )
        for sheet, foes in zip(setup.sheets, setup.foes, strict=True)
        for foe in (setup.sheets[index] for index in foes)
    )
