"""What `build`, `handout` and the party's what-ifs need."""

from collections.abc import Iterator, Sequence

from worldwalker_sim.rulesets.common.rehearsing import aim_habit
from worldwalker_sim.rulesets.contract.gm_aids import Boxes, GmAids, Pace, Setback, StatBlock
from worldwalker_sim.scenario.model import Scenario
from .model import tables
from .model.sheet import Sheet, Weapon
from .model.tactics import Tactics
from .reading.battle import read_battle, read_characters
from .rules import to_hit
from .tactics.choices import share_of_a_round

#: More than so many boxes are slower than writing a number.
_MOST_BOXES, _INJURY_BOXES = 40, 10


def _pace(scenario: Scenario) -> Pace:
    sheets = dict(zip(scenario.characters, read_characters(scenario, scenario.characters)[0], strict=True))
    return lambda name, foe: share_of_a_round(sheets[name], sheets[foe])


def _stat_blocks(scenario: Scenario) -> dict[str, StatBlock]:
    battle = read_battle(scenario)
    return {
        member.character: StatBlock(list(_lines(sheet)), list(_track(sheet)), _habits(tactics))
        for member, sheet, tactics in zip(battle.members, battle.sheets, battle.tactics, strict=True)
    }


def _lines(sheet: Sheet) -> Iterator[str]:
    for weapon in filter(None, (sheet.missile, sheet.close)):
        yield f"{weapon.name or 'Attack'}: {'; '.join(_attack(sheet, weapon))}"
    parts = [f"{sheet.defense}" + f" ({', '.join(sheet.worn)})" * bool(sheet.worn)]
    parts += [f"{sheet.defense - sheet.one_foe_defense} against all but one foe"] * bool(sheet.one_foe_defense)
    parts += [f"{sheet.defense + sheet.defense_from_ground} until it moves"] * bool(sheet.defense_from_ground)
    yield f"Defense: {'; '.join([*parts, *['unseen'] * sheet.unseen])}"
    reactions = [
        f"{name.title()} {sheet.reactions[name]}" for name in ("fortitude", "evasion", "willpower", "perception")
    ]
    yield f"Rolls: {', '.join(reactions)}, Endurance {sheet.endurance}"
    others = [tables.SIZES[sheet.size]] * (sheet.size != tables.MEDIUM) + [f"{sheet.mojo} mojo"] * bool(sheet.mojo)
    others += [f"surprise: {sheet.surprise}"] * (sheet.surprise != "none")
    others += [f"up to {sheet.spendable} combat points a round"] * bool(sheet.spendable)
    yield "; ".join([f"Moves: {sheet.movement} yards", *others])


def _attack(sheet: Sheet, weapon: Weapon) -> Iterator[str]:
    needed = int(to_hit.need(weapon.attack))
    yield f"hits on {needed} or less, less the target's defense"
    if sheet.attack_from_ground:
        yield f"{needed + sheet.attack_from_ground} until it moves"
    yield f"{weapon.damage} damage"
    if sheet.attacks > 1:
        yield f"{sheet.attacks} attacks"
    if weapon.range:
        yield f"-1 for each {weapon.range} yards past the first {weapon.range}"
    if weapon.actions > 1:
        yield f"once in {weapon.actions} rounds"
    if weapon.range and sheet.shots is not None:
        yield f"{sheet.shots} shots"


def _track(sheet: Sheet) -> Iterator[Boxes]:
    def pool(name: str, full: int, left: int) -> Boxes:
        return Boxes(name, str(left), full, full - left) if full <= _MOST_BOXES else Boxes(name, str(left), 0)

    if sheet.verve:
        yield pool("Verve", sheet.verve, sheet.start_verve)
    if sheet.survival.sides and sheet.start_survival is None:
        most = sum(sheet.survival.sides) + sheet.survival.bonus
        rule = f"roll {sheet.survival}" + ", and strike out the boxes over that" * (most <= _MOST_BOXES)
        yield Boxes("Survival", rule, most * (most <= _MOST_BOXES))
    else:
        left = sheet.survival.bonus if sheet.start_survival is None else sheet.start_survival
        yield pool("Survival", left if sheet.survival.sides else sheet.survival.bonus, left)
    ignored = tables.injuries_ignored(sheet.size)
    rule = "each is -1 on its rolls" + f"; no injury roll up to {ignored}" * bool(ignored)
    yield Boxes("Injuries", rule, max(_INJURY_BOXES + ignored, sheet.start_injuries), sheet.start_injuries)


def _habits(tactics: Tactics) -> dict[str, str]:
    maneuvers = {"knockout": "go(es) for a knockout", "immobilize": "grapple(s)", "called shot": "call(s) every shot"}
    habits = {
        "target": aim_habit(tactics.hunted or tactics.target),
        "maneuver": maneuvers.get(tactics.maneuver),
        "finish_off": "finish(es) off the fallen" * tactics.finish_off,
    }
    return {key: words for key, words in habits.items() if words}


def _setbacks(scenario: Scenario, party: Sequence[str]) -> list[Setback]:
    sheets = dict(zip(party, read_characters(scenario, party)[0], strict=True))
    halves = {name: max(round(sheet.survival.mean) // 2, 1) for name, sheet in sheets.items()}
    hurt = {
        name: {"survival": halves[name], "verve": min(sheet.start_verve, sheet.verve // 2), "nights_of_rest": 0}
        for name, sheet in sheets.items()
        if sheet.start_survival is None or sheet.start_survival > halves[name]
    }
    spent = {name: {"mojo": 0} for name, sheet in sheets.items() if sheet.mojo}
    return [
        Setback("Party comes in hurt: half their survival and verve", hurt),
        Setback("Party has no points left: no mojo", spent),
    ]


_TRACKS = (
    "Damage comes off verve, then survival, and the rest is injuries. After new injuries, roll Fortitude less injuries "
    "to stay conscious."
)
GM_AIDS = GmAids(_pace, _stat_blocks, _setbacks, _TRACKS)
