"""The exact odds of one attack: `hits` in melee, `shots` by range, and `wounds` by weapon and armor."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.reference import AttackTable, Cell
from worldwalker_sim.rulesets.terra_incognita.model import ladder, track
from worldwalker_sim.rulesets.terra_incognita.model.house_rules import HouseRules
from worldwalker_sim.rulesets.terra_incognita.model.ladder import CRITICAL, DIFFICULTIES, LEVELS, POOR
from worldwalker_sim.rulesets.terra_incognita.reading.forms import CharacterForm, read_level
from worldwalker_sim.rulesets.terra_incognita.reading.gear import gear_of
from worldwalker_sim.rulesets.terra_incognita.reading.house_rules import RULES
from worldwalker_sim.rulesets.terra_incognita.reading.sheets import equipped
from worldwalker_sim.rulesets.terra_incognita.rules import attacks
from worldwalker_sim.rulesets.terra_incognita.rules.attacks import FIGHT, ROLL, Plan
from worldwalker_sim.rulesets.terra_incognita.tactics import faces
from worldwalker_sim.scenario.names import find
from worldwalker_sim.scenario.scalars import read_whole

if TYPE_CHECKING:
    from worldwalker_sim.scenario.model import Scenario

ASSUMPTIONS: Mapping[str, Mapping[str, str]] = {
    "hits": {"modifier": "0"},
    "shots": {"modifier": "0"},
    "wounds": {
        **dict.fromkeys(("attack", "defense", "strength", "vigor"), "Fair"),
        "difficulty": "Average",
        "wound": "Hurt",
        "per": "hit",
    },
}


def _melee_hits(attack: int, defense: int, rules: HouseRules) -> Iterator[tuple[int, float]]:
    """The margin and chance of each way of hitting."""
    for mine, chance in faces(ROLL, rules.fudge_dice).items():
        for theirs, their_chance in faces(ROLL, rules.fudge_dice).items():
            if attacks.lands(attack + mine, defense + theirs, POOR):
                yield attack + mine - defense - theirs, chance * their_chance


def _shot_hits(skill: int, difficulty: int, rules: HouseRules) -> Iterator[tuple[int, float]]:
    return (
        (skill + face - difficulty, chance)
        for face, chance in faces(ROLL, rules.fudge_dice).items()
        if skill + face >= difficulty
    )


def _chances(hits: Iterator[tuple[int, float]], rules: HouseRules) -> dict[str, Cell]:
    ways = list(hits)
    return {
        "hit": min(1.0, sum((chance for _, chance in ways), 0.0)),
        "critical": min(1.0, sum((chance for margin, chance in ways if rules.criticals and margin >= CRITICAL), 0.0)),
    }


def hits(assumed: Mapping[str, str], scenario: Scenario) -> AttackTable:
    modifier, rules = read_whole(assumed["modifier"], -9, 9), RULES.read(scenario.settings.rules)
    rows = [
        {
            "attack": attack,
            "evasion": foe,
            "modifier": modifier,
            **_chances(_melee_hits(own + modifier, theirs, rules), rules),
        }
        for attack, own in LEVELS.items()
        for foe, theirs in LEVELS.items()
    ]
    note = "Evasion is the foe's own Melee, as one roll is both attack and defense. A hit needs Poor or better."
    return AttackTable("The chance to hit in a round of melee", rows, "attack", "evasion", "hit", assumed, notes=[note])


def shots(assumed: Mapping[str, str], scenario: Scenario) -> AttackTable:
    modifier, rules = read_whole(assumed["modifier"], -9, 9), RULES.read(scenario.settings.rules)
    rows = [
        {
            "attack": attack,
            "range": band,
            "modifier": modifier,
            **_chances(_shot_hits(skill + modifier, difficulty, rules), rules),
        }
        for attack, skill in LEVELS.items()
        for band, difficulty in zip(ladder.RANGE_BANDS, DIFFICULTIES.values(), strict=True)
    ]
    note = "The bands end at 1/4, 1/2, 1, 2, 4 and 6 times the weapon's base range, and run from Easy to Extreme."
    return AttackTable("The chance that a shot hits", rows, "attack", "range", "hit", assumed, notes=[note])


def wounds(assumed: Mapping[str, str], scenario: Scenario) -> AttackTable:
    attack, defense, strength, vigor = (read_level(assumed[key]) for key in ("attack", "defense", "strength", "vigor"))
    difficulty = DIFFICULTIES[find(assumed["difficulty"], DIFFICULTIES, "difficulty")]
    least = track.WOUNDS.index(find(assumed["wound"], track.WOUNDS[track.SCRATCH : track.DEAD], "wound"))
    per = find(assumed["per"], ("hit", "attack"), "basis")
    gear, rules, problems = gear_of(scenario), RULES.read(scenario.settings.rules), scenario.problems()
    luck = faces(ROLL, rules.fudge_dice) if rules.damage_die else {0: 1.0}
    targets = {
        name: equipped(name, CharacterForm.model_validate({"vigor": vigor, "armor": worn}), gear, problems)
        for name, worn in {"none": [], **{name: [name] for name in gear.armor.pieces}}.items()
    }
    attacker = equipped("", CharacterForm(strength=strength), gear, problems)
    rows = []
    for weapon in gear.weapons.pieces.values():
        plan = Plan(FIGHT, attacker, weapon, weapon.modes(rules.selective_fire)[0])
        ways = list(
            _shot_hits(attack + plan.mode.skill, difficulty, rules)
            if weapon.range
            else _melee_hits(attack, defense, rules)
        )
        share = sum(chance for _, chance in ways) if per == "hit" else 1
        if not share:
            raise Refusal(f"With these skills the {weapon.name} never hits. Add --assume per=attack.")
        for name, target in targets.items():
            levels: dict[int, float] = defaultdict(float)
            for margin, chance in ways:
                for die, die_chance in luck.items():
                    levels[attacks.wound(plan, target, margin, rules, die)] += chance * die_chance / share
            row: dict[str, Cell] = {"weapon": weapon.name, "armor": name}
            row["wounded"] = min(1.0, float(sum(chance for level, chance in levels.items() if level >= least)))
            row |= {track.WOUNDS[n].lower().replace(" ", "_"): levels[n] for n in range(track.SCRATCH, track.DEAD)}
            rows.append(row)
    title = f"The chance of {track.WOUNDS[least]} or worse from one {per}"
    note = "Hand weapons roll against the defense. Ranged ones roll against the difficulty, in their basic fire mode."
    return AttackTable(title, rows, "weapon", "armor", "wounded", assumed, notes=[note])
