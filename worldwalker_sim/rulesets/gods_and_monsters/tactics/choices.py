"""What a character's tactics leave open is weighed once, against the foes that the scenario gives it."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from statistics import fmean

from ..model import tables
from ..model.sheet import Points, Sheet
from ..rules import to_hit
from ..rules.setup import Setup

#: About how many injuries it takes to fell someone.
_INJURIES_TO_FALL = 2
#: An estimate must promise this much more than the ordinary attack to be acted on.
_CLEARLY_BETTER = 1.05
#: What is left of a sidearm's worth, over the few rounds of a fight, after the one spent in drawing it.
_AFTER_DRAWING = 0.75


@dataclass(frozen=True)
class Choices:
    #: The characters whom it tries to knock out when it may.
    knocks_out: frozenset[str]
    points: Points
    quickdraw: bool
    #: The damage that its foes must still be good for, if a shooter is to change to its hand weapon when attacked,
    #: and if it is to seek close combat itself. None for never.
    switches_from: int | None
    closes_from: int | None
    fire_into_melee: bool


def choices_for(setup: Setup, index: int) -> Choices:
    me, member, tactics = setup.sheets[index], setup.members[index], setup.battle.tactics[index]
    foes = {setup.members[foe].character: setup.sheets[foe] for foe in setup.foes[index]}
    friends = [setup.sheets[at] for at in setup.everyone if setup.members[at].side == member.side and at != index]
    maneuver, switch, band = tactics.maneuver, tactics.switch_weapons, 1 + len(friends)
    knocks_out = [name for name, foe in foes.items() if maneuver == "best" and _knockout_pays(me, foe)]
    # Good ground is not given up for a long walk to a friend's side.
    dug_in = (me.attack_from_ground or me.defense_from_ground) and setup.formation.distance > me.movement
    joins_in = (me.sidearm or me.throws) and not dug_in
    points = tactics.combat_points or _best_points(me, foes, maneuver, band)
    may_close = tactics.based_on == "sensible" and switch is not False
    return Choices(
        knocks_out=frozenset(foes if maneuver == "knockout" else knocks_out),
        points=points,
        quickdraw=_stated(tactics.quickdraw, _quickdraw_pays(me, points)),
        switches_from={True: 0, False: None, None: _hand_weapon_pays_from(me, foes, band, pressed=True)}[switch],
        closes_from=_hand_weapon_pays_from(me, foes, band, pressed=False) if may_close else None,
        fire_into_melee=_stated(tactics.fire_into_melee, _firing_in_pays(me, foes, friends, joins_in)),
    )


def _stated(choice: bool | None, otherwise: bool) -> bool:
    return otherwise if choice is None else choice


def _need(attacker: Sheet, foe: Sheet, surprised: bool = False) -> int:
    """As the fight begins."""
    weapon = attacker.first_arm
    exposure = to_hit.exposure(
        weapon, surprised=surprised, unseen=foe.unseen, helpless=foe.immobilized, unaware=not foe.defending
    )
    attack = weapon.attack + attacker.attack_from_ground - attacker.start_injuries
    return int(to_hit.need(attack, -foe.defense, -foe.defense_from_ground, *exposure.values()))


def _share(me: Sheet, foe: Sheet, extra: int = 0) -> float:
    """How much of the way to felling the foe one hit goes. About half of the last hit is wasted."""
    damage = me.first_arm.damage.mean + extra
    return min(1.0, damage / (foe.stamina + _INJURIES_TO_FALL + damage / 2))


def share_of_a_round(me: Sheet, foe: Sheet) -> float:
    """The same for a round of plain attacks, misses included."""
    return tables.chance(_need(me, foe)) * _share(me, foe) * me.attacks / me.first_arm.actions


def _best_points(me: Sheet, foes: Mapping[str, Sheet], maneuver: str, band: int) -> Points:
    """The purchase with the best ratio of harm done to harm taken. Its defense shields only its share of the band."""
    # A point on recovery is a twentieth of ridding itself of -3 and -2, for a twentieth of one attack.
    recovery = max(0, min(me.spendable, 20 - me.recovery, tables.SURPRISED_ATTACK))
    best = Points(recovery=recovery)
    if not me.spendable:
        return best
    called = tables.CALLED_SHOT * (maneuver == "called shot")
    needs = [(_need(me, foe) - called, _need(foe, me)) for foe in foes.values()]
    shares = [[_share(me, foe, extra) for foe in foes.values()] for extra in range(me.spendable + 1)]

    def taken(defense: int) -> float:
        return fmean(max(tables.chance(theirs - defense), 0.1) for _, theirs in needs)

    def worth(points: Points) -> float:
        # Two who both guard this well must still be able to hit each other.
        if points.defense and any(mine - points.cost - points.defense < 4 for mine, _ in needs):
            return 0
        hits = [tables.chance(mine - points.cost) for mine, _ in needs]
        done = fmean(hit * share for hit, share in zip(hits, shares[points.damage], strict=True))
        return done * (me.attacks + points.extra_attacks) / (taken(points.defense) + taken(0) * (band - 1))

    to_beat = worth(best) * _CLEARLY_BETTER
    most_extra = 0 if me.first_arm.actions > 1 else me.spendable // tables.EXTRA_ATTACK_POINTS
    for extra, defense in product(range(most_extra + 1), range(me.spendable + 1)):
        for damage in range(me.spendable - Points(0, defense, extra).cost + 1):
            points = Points(damage, defense, extra, Points(damage, defense, extra).cost, recovery)
            if (value := worth(points)) > to_beat:
                best, to_beat = points, value
    return best


def _knockout_pays(me: Sheet, foe: Sheet) -> bool:
    if foe.size > tables.MEDIUM or (foe.warrior and foe.mojo):
        return False
    need = _need(me, foe, surprised=True)
    lands = tables.chance(need - tables.CALLED_SHOT) * (1 - tables.chance(foe.reactions["evasion"] + foe.headgear))
    stays_up, share = tables.chance(foe.reactions["fortitude"] - foe.start_injuries - 1), _share(me, foe)
    return lands * (1 - stays_up + stays_up * share) > tables.chance(need) * share * _CLEARLY_BETTER


def _quickdraw_pays(me: Sheet, points: Points) -> bool:
    """It gains a round; failure costs about a fifth of each round at -2 defense, and three tenths at -3 attack."""
    success = tables.chance(me.reactions["evasion"] + points.quickdraw)
    rounds_surprised = 1 / max(tables.chance(me.recovery), 0.2)
    return success > (1 - success) * (0.2 * rounds_surprised + 0.3 * (rounds_surprised - 1))


def _firing_in_pays(me: Sheet, foes: Mapping[str, Sheet], friends: list[Sheet], joins_in: bool) -> bool:
    """Whether the hits on a foe, less those on the friend beside it, beat holding fire or joining in."""
    if not me.missile or not friends:
        return True
    defense = round(fmean(foe.defense for foe in foes.values()))
    need = to_hit.need(me.missile.attack, -tables.cover_bonus(to_hit.melee_cover(2), warrior=False))
    hit = tables.chance(need - defense)
    risk = fmean(
        min(hit, tables.chance(need - friend.defense)) * (1 - tables.chance(friend.reactions["evasion"]))
        + (1 - hit) * (1 - tables.chance(friend.reactions["evasion"] + friend.defense))
        for friend in friends
    )
    joining = to_hit.damage_rate(me.close, defense) * _AFTER_DRAWING * joins_in
    return (hit - risk) * me.missile.damage.mean / me.missile.actions > joining


def _hand_weapon_pays_from(me: Sheet, foes: Mapping[str, Sheet], band: int, pressed: bool) -> int | None:
    """The damage that its band must still have to deal for the hand weapon to win back the round spent drawing it."""
    if not me.missile:
        return None
    defense = round(fmean(foe.defense for foe in foes.values()))
    close, missile = (me.attacks * to_hit.damage_rate(weapon, defense) for weapon in (me.close, me.missile))
    if not pressed:
        missile *= me.missile.actions / max(me.missile.actions - 1, 1)
    if close <= missile:
        return None
    return round(me.sidearm * band * close * missile / (close - missile))
