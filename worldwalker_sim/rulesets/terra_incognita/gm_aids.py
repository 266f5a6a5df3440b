"""What `build`, `handout` and the party's what-ifs need."""

from collections.abc import Iterator, Sequence
from functools import reduce

from worldwalker_sim.rulesets.common.rehearsing import aim_habit
from worldwalker_sim.rulesets.contract.gm_aids import Boxes, GmAids, Pace, Setback, StatBlock
from worldwalker_sim.scenario.model import Scenario
from .model import ladder, track
from .model.battle import Battle
from .model.gear import SHIELDS, Weapon, protection
from .model.sheet import Sheet
from .reading.battle import read_battle, read_fighters
from .rules import attacks
from .tactics.weighing import Weighing

#: The share of a fight in which a gun can be fired, and a grenade thrown.
_FIRING, _THROWING = 0.8, 0.5


def _pace(scenario: Scenario) -> Pace:
    sheets, battle = read_fighters(scenario, scenario.characters), read_battle(scenario)
    weighing, distance = Weighing(battle.rules), max(battle.formation.distance // 2, 1)

    def between(name: str, other: str) -> float:
        fighter, foe = sheets[name], sheets[other]
        worths = [] if fighter.vehicle else [weighing.worth_of_a_blow(fighter, foe)]
        for weapon, share in ((fighter.gun, _FIRING), (fighter.missile, _THROWING)):
            if weapon and (needed := attacks.shot_difficulty(weapon, foe, distance, battle)) != ladder.IMPOSSIBLE:
                worths.append(share * weighing.worth_of_a_shot(fighter, weapon, foe, needed))
        return max(worths, default=0)

    return between


def _stat_blocks(scenario: Scenario) -> dict[str, StatBlock]:
    battle = read_battle(scenario)
    return {
        sheet.name: StatBlock(list(_lines(sheet, battle)), list(_track(sheet, battle)), _habits(sheet))
        for sheet in dict.fromkeys(battle.fighters)
    }


def _lines(sheet: Sheet, battle: Battle) -> Iterator[str]:
    if sheet.gun:
        spare = f", {sheet.ammo} spare" if sheet.ammo is not None else ""
        rounds = f"{sheet.gun.reload_rounds} round{'s' * (sheet.gun.reload_rounds != 1)}"
        loading = f"{sheet.loaded} loaded{spare}; reloads in {rounds}"
        yield f"{sheet.gun.name}: {_ranged(sheet, sheet.gun, battle)}; {loading}"
    if sheet.missile:
        yield f"{sheet.missile.name}: {_ranged(sheet, sheet.missile, battle)}; has {sheet.missiles}"
    if not sheet.vehicle:
        weapon = sheet.hand_weapon
        yield f"{weapon.name}: {ladder.word(sheet.skill(weapon))}, ODF {sheet.odf(weapon)}"
    armor = protection(sheet.armor)
    parts = [f"DDF {sheet.toughness + armor}" + f", of which {armor} is armor" * bool(armor)]
    parts += [f"a foe's Melee is at -{SHIELDS[sheet.shield]} for its shield"] * bool(SHIELDS[sheet.shield])
    parts += [f"shots at it are {sheet.cover} harder for cover"] * bool(sheet.cover)
    parts += [f"attacks on it are at {sheet.conspicuousness:+}"] * bool(sheet.conspicuousness)
    if battle.rules.melee_pacing == "alternating":
        parts += [
            f"parries at {ladder.word(attacks.parry(sheet))}",
            f"Initiative {ladder.word(attacks.initiative(sheet))}",
        ]
    yield f"Defense: {'; '.join(parts)}"
    others = [f"Scale {sheet.scale:+}"] * bool(sheet.scale) + [*sheet.gifts] + ["starts unaware"] * sheet.unaware
    others += [f"Fudge Points {sheet.fudge_points}"] * bool(sheet.fudge_points)
    yield "; ".join([f"Moves: {sheet.stride(battle.rules.pace)} m", *others])


def _ranged(sheet: Sheet, weapon: Weapon, battle: Battle) -> str:
    modes = weapon.modes(battle.rules.selective_fire)
    ways = [
        f"{mode.name} " * (len(modes) > 1 or mode.bullets > 1)
        + f"{ladder.word(sheet.skill(weapon) + mode.skill)}, ODF {sheet.odf(weapon) + mode.odf}"
        + f", {mode.bullets} bullets" * (mode.bullets > 1)
        + f", {mode.targets} targets" * (mode.targets > 1)
        for mode in modes
    ]
    return "; ".join([*ways, f"base range {weapon.range} m", *[f"blast {weapon.radius} m"] * bool(weapon.radius)])


def _track(sheet: Sheet, battle: Battle) -> Iterator[Boxes]:
    own, words = battle.rules.track, track.VEHICLE_DAMAGE if sheet.vehicle else track.WOUNDS
    marks = reduce(own.marked, sheet.wounds, track.UNMARKED)
    for place, (least, boxes) in enumerate(zip(own.thresholds, own.boxes, strict=True)):
        level, most = track.SCRATCH + place, [each - 1 for each in own.thresholds[place + 1 :]]
        damage = f"{least}+" if not most else str(least) if least >= most[0] else f"{least}-{most[0]}"
        penalty = battle.rules.wound_penalties and track.PENALTIES.get(level)
        yield Boxes(words[level], damage + (f", {penalty}" if penalty else ""), boxes, marks[place])


def _habits(sheet: Sheet) -> dict[str, str]:
    tactics = sheet.tactics
    habits = {
        "target": aim_habit(tactics.target),
        "fire": f"keep(s) to {tactics.fire} fire" * bool(sheet.gun and tactics.fire != "best"),
        "called": {"best": "call(s) attacks where that pays", "never": ""}.get(
            tactics.called, f"call(s) attacks at the {tactics.called}"
        ),
        "take_zero": {"best": "take(s) 0 when that beats rolling", "always": "always take(s) 0"}.get(tactics.take_zero),
    }
    return {key: words for key, words in habits.items() if words}


def _setbacks(scenario: Scenario, party: Sequence[str]) -> list[Setback]:
    sheets = read_fighters(scenario, party)
    hurt = {
        name: {"wounds": [track.WOUNDS[wound] for wound in (*sheet.wounds, track.HURT)]}
        for name, sheet in sheets.items()
        if max(sheet.wounds, default=0) < track.VERY_HURT
    }
    spent = {name: {"fudge_points": 0} for name, sheet in sheets.items() if sheet.fudge_points}
    return [Setback("Party comes in hurt: a Hurt wound each", hurt), Setback("Party has no points left", spent)]


_TRACKS = (
    "Over each box is the damage (margin and ODF, less DDF) that marks it, and its penalty. Wounds that a foe starts "
    "with are marked, and their penalty is not yet in its rolls."
)
GM_AIDS = GmAids(_pace, _stat_blocks, _setbacks, _TRACKS)
