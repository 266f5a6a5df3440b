"""A competent player's rough sense of what a blow is worth. Only choices rest on it, never a result.

A `share` is the percentage of what keeps a target fighting that one hit takes. A `pace` is the share, in thousandths,
that a turn of attacking takes from an unhurt target, misses included. Abilities' conditions and tactics both ask.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np
from numpy import ndarray

from worldwalker_sim.dice.die import EVEN
from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.flow import subroutine
from worldwalker_sim.engine.tables import Grid
from worldwalker_sim.engine.values import (
    Values,
    both,
    choose,
    either,
    least,
    look_up,
    no,
    plus,
    times,
    when,
    wide,
    within,
)
from ..model.abilities import Power
from ..model.house_rules import HouseRules
from ..model.ladder import FAIR
from ..rules import defence, gear, grid, hits, state, tracks
from ..rules.arms import STANDARD, Arms
from ..rules.context import Context
from ..rules.happenings import Attack
from ..rules.modifiers import fudge_die, steps
from ..rules.profile import Defender, Profile
from ..rules.sheet_tables import POOL_TRAITS, full_pool
from ..rules.tracks import rung
from .index import index_of
from .stated_or_planned import is_undrawn, left_by_plan, may_use

_ADDED = 24
_WORTH_OF_A_CONDITION = 15
_USUAL_WOUNDS = np.array([0, 0.3, 0.25, 0.2, 0.13, 0.07, 0.05])
_WORTH_OF_A_HALF_STEP = 0.09


def share(s: Context, target: Who, value: Values, added: Values, top: Values = False) -> Values:
    """Of a Damage effect at this Effect Value, with so much added to the die, or to its `top` face."""
    return shares(s, target, value, top)(added)


def shares(s: Context, target: Who, value: Values, top: Values = False) -> Callable[[Values], Values]:
    """The same, for trying several additions."""
    alike, table = _shares(s.rules)
    die = plus(rung(value), when(top, len(s.rules.damage_dice)))
    at = target.of(s.sheets.durability), look_up(alike, target.get("wounds")), die
    middle = plus(*map(times, at, table.strides), _ADDED)  # bytes are places, in a table of bytes
    flat = table.reshape(-1)
    return lambda added: look_up(flat, plus(wide(within(added, -_ADDED, _ADDED)), middle))


def stakes(a: Attack, more: Values = 0) -> Values:
    """The share of its target that this hit will take, if it all goes to damage."""
    if (power := a.power) and power.of_ability:
        return _power_stakes(a, power, more)
    if power and not power.damage:
        return _WORTH_OF_A_CONDITION
    return share(a, a.target, hits.effect_value(a), plus(hits.damage_added(a), a.margin, within(more, -30, 30)))


def _power_stakes(a: Attack, power: Power, more: Values) -> Values:
    if not power.damage:
        return _WORTH_OF_A_CONDITION
    # As a Fair weapon's die, with the difference added.
    ddf = 0 if power.ignores_ddf else defence.ddf_against(a)
    return share(a, a.target, FAIR, plus(wide(within(more, -30, 30)), power.damage[0] - 3, -ddf))


def block_chance(a: Attack, blocker: Who) -> Values:
    """In percent."""
    shield = defence.shield_modifier(a, blocker)
    modifier = steps(plus(when(shield.where, shield.halves), state.penalty(a, blocker)))
    return look_up(_chances(a.rules), within(plus(defence.block_skill(a, blocker), modifier, -a.total), -6, 6) + 6)


def pace(s: Context, arm: Values, target: Who, bonus: int = 0, value: int = 0) -> Values:
    """Of an arm, with so many half steps to hit and steps of Effect Value."""
    return s.arms.derived(_paces, bonus, value)[arm, target.of(s.sheets.role)]


def threat(s: Context, who: Who, target: Who) -> Values:
    """The pace of the best weapon or spell that it would use."""
    roles = who.of(s.sheets.role), target.of(s.sheets.role)
    best = s.arms.derived(_threats)[roles]
    for name, leaves in left_by_plan(s, who):
        best = choose(leaves, least(best, s.arms.derived(_threats, name)[roles]), best)
    return best


@subroutine
def best_spell(s: Context, who: Who, foe: Who, at_once: bool = False) -> tuple[Values, Values]:
    """The arm of the spell that outdoes its weapon, and where there is one. For `at_once` its focus is in hand."""
    arm, found = who.get("weapon"), False
    best, calm = pace(s, arm, foe), no(s.hooks.grants("melee_only", s, who))
    for owned in index_of(s).at_will:
        assert owned.rule.spell
        spell = who.of(s.arms.for_spell[owned.rule.spell])
        needs = owned.ability.entry.form.needs
        focus = both(*(gear.holds(s, who, each) if at_once else gear.focus_item(s, who, each)[1] for each in needs))
        casts, its_pace = may_use(s, who, owned.ability), pace(s, spell, foe)
        better = both(owned.applies(who), casts, calm, focus, its_pace >= best)
        arm, best, found = choose(better, spell, arm), choose(better, its_pace, best), either(found, better)
    return arm, found


def best_attack(s: Context, who: Who, foe: Who) -> Values:
    return best_spell(s, who, foe)[0] if index_of(s).at_will else who.get("weapon")


GUARDING = "guarding"
"""The tag of a mark whose bearer stays beside an ally."""


def approaches(s: Context, who: Who) -> Values:
    """One that follows a list of its own, or guards someone, may stand where it is for ever."""
    stays = either(s.sheets.of(who, lambda sheet: bool(sheet.tactics.turn)), index_of(s).suffers(who, GUARDING))
    by_hand = both(s.sheets.of(who, lambda sheet: sheet.fights_in_melee), no(s.arms.ranged[who.get("weapon")]))
    is_engaged = grid.count_near(s, who, gear.reach(s, who), foes=True) > 0
    return both(by_hand, state.alert(who), no(either(stays, is_engaged, state.stuck(s, who))))


def needed_later(s: Context, who: Who, pool: str) -> Values:
    """An even share of the pool for each of the day's later fights."""
    if not s.terms.is_day or pool not in POOL_TRAITS:
        return 0
    total = len(s.terms.openings)
    to_come, each = total - 1 - s.rows.get("encounter"), s.sheets.of(who, full_pool, pool) // total
    return when(who.of(s.sheets.side) == 0, plus(*(when(to_come == n, each * n) for n in range(1, total))))


def all_paces(arms: Arms) -> ndarray:
    """By arm and role."""
    return arms.derived(_paces, 0, 0).array


def _threats(arms: Arms, *left: str) -> Grid:
    used = [(n, arm) for n, arm in enumerate(arms.all) if not (arms.taken[n] or is_undrawn(arm, *left))]
    own = [[n for n, arm in used if arm.sheet is sheet] for sheet in arms.roles]
    return Grid(np.array([all_paces(arms)[numbers].max(axis=0, initial=0) for numbers in own]))


def _paces(arms: Arms, bonus: int, value: int) -> Grid:
    """By arm and role."""
    profiles, places = arms.derived(_rough_profiles)
    paces = [pace_of(arms.rules, profile, bonus, value, durability) for profile, durability in profiles]
    turns = [[1 + arm.reloads * (arm.reload == STANDARD)] for arm in arms.all]
    return Grid(np.array(np.take(paces, places) // turns, np.int16))


def _rough_profiles(arms: Arms) -> tuple[list[tuple[Profile, int]], list[list[int]]]:
    """Each distinct profile with its target's Durability, and which of them each arm has against each role.

    A player's guess counts every shield and takes every shot at short range.
    It overlooks training, and `pace_of` a weapon's balance too.
    """
    distinct: dict[tuple[Profile, int], int] = {}
    targets = [(Defender.of(replace(foe, nudges={})), foe.durability) for foe in arms.roles]
    places, known = [], dict[tuple[Profile, str], list[int]]()
    for arm in arms.all:
        shoots = bool(arm.weapon.range)
        if (alike := (Profile.of(arms.rules, arm, targets[0][0], shoots), arm.weapon.bonus_against)) not in known:
            found = ((Profile.of(arms.rules, arm, foe, shoots), durability) for foe, durability in targets)
            known[alike] = [distinct.setdefault(each, len(distinct)) for each in found]
        places.append(known[alike])
    return list(distinct), places


@lru_cache(maxsize=4096)
def pace_of(rules: HouseRules, profile: Profile, bonus: int, value: int, durability: int) -> int:
    # The guess adds levels and modifiers up, where a roll would pair the modifiers.
    attack, evasion = 2 * profile.skill + bonus, 2 * profile.defence + sum(profile.defence_modifiers)
    (skill, ours), (level, theirs) = ((steps(halves), (halves - 2 * steps(halves),)) for halves in (attack, evasion))
    by = profile._replace(skill=skill, attack_modifiers=ours, defence=level, defence_modifiers=theirs).margins(rules)
    alike, table = _shares(rules)
    taken = table[durability, alike[0], rung(profile.effect_value + value)].tolist()
    added = {margin: within(profile.added_at(margin), -_ADDED, _ADDED) + _ADDED for margin in by.ways if margin >= 0}
    return int(10 * sum(taken[place] * by.ways[margin] for margin, place in added.items()) / by.total)


@cache
def _chances(rules: HouseRules) -> ndarray:
    return np.array([100 * np.mean(fudge_die(rules).faces[EVEN] + lead >= 0) for lead in range(-6, 7)]).astype(np.int8)


@cache
def _shares(rules: HouseRules) -> tuple[ndarray, ndarray]:
    """Which states of the track are alike, and the share by Durability, such a state, die and addition.

    The dice are those of each Effect Value, and then their top faces.
    """
    track = tracks.wound_track(rules)
    standing = np.arange(len(track.states)) < track.down_from
    wounds_left = standing * 1.0
    for _ in range(30):
        wounds_left = standing * (1 + wounds_left[track.after] @ _USUAL_WOUNDS)
    strength = wounds_left * np.maximum(1 + _WORTH_OF_A_HALF_STEP * track.penalty[0], 0.2)
    taken = np.where(standing[:, None], 1 - strength[track.after] / np.maximum(strength, 1e-9)[:, None], 0.4)
    taken[:, 0] = 0
    kinds, alike = np.unique((taken * 50).round() * 2, axis=0, return_inverse=True)
    dice = [tracks.dice(*die) for die in rules.damage_dice]
    dice += [[max(faces)] for faces in dice]
    odds = np.zeros((len(rules.wound_thresholds), len(dice), 2 * _ADDED + 1, taken.shape[1]))
    for value, faces in enumerate(dice):
        damage = np.clip(np.arange(-_ADDED, _ADDED + 1)[:, None] + faces, 0, tracks.MOST_DAMAGE)
        odds[:, value] = (tracks.severities(rules)[:, damage, None] == np.arange(taken.shape[1])).mean(axis=2)
    return alike.ravel().astype(np.int16), np.einsum("dvas,ks->dkva", odds, kinds).round().astype(np.int8, order="C")
