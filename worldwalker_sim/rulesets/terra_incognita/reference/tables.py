"""The exact odds of one attack: `hits` in melee, `shots` by range, and `wounds` by weapon and armor."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import product

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.reference import AttackTable, Cell
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find
from worldwalker_sim.scenario.scalars import read_whole
from ..model import ladder, track
from ..model.ladder import DIFFICULTIES, LEVELS
from ..reading.battle import equipped
from ..reading.forms import CharacterForm, read_level
from ..reading.gear import gear_of
from ..reading.house_rules import RULES
from ..rules import attacks
from ..rules.attacks import FIGHT, Declaration, melee_hits, results, shot_hits


def _chances(
    assumed: Mapping[str, str], scenario: Scenario, across: str, against: Mapping[str, int]
) -> list[dict[str, Cell]]:
    """A row for each level of attack, against each `evasion` in melee or at each `range`."""
    modifier, rules = read_whole(assumed["modifier"], -9, 9), RULES.read(scenario.settings.rules)
    rows: list[dict[str, Cell]] = []
    for (attack, skill), (name, level) in product(LEVELS.items(), against.items()):
        rolled = results(skill + modifier, rules)
        ways = shot_hits(rolled, level) if across == "range" else melee_hits(rolled, results(level, rules))
        hit = min(1.0, sum((chance for _, chance in ways), 0.0))
        critical = min(1.0, sum((chance for margin, chance in ways if attacks.is_critical(margin, rules)), 0.0))
        rows.append({"attack": attack, across: name, "modifier": modifier, "hit": hit, "critical": critical})
    return rows


def hits(assumed: Mapping[str, str], scenario: Scenario) -> AttackTable:
    rows = _chances(assumed, scenario, "evasion", LEVELS)
    note = "Evasion is the foe's own Melee, as one roll is both attack and defense. A hit needs Poor or better."
    return AttackTable("The chance to hit in a round of melee", rows, "attack", "evasion", "hit", assumed, notes=[note])


def shots(assumed: Mapping[str, str], scenario: Scenario) -> AttackTable:
    rows = _chances(assumed, scenario, "range", dict(zip(ladder.RANGE_BANDS, DIFFICULTIES.values(), strict=True)))
    note = "The bands end at 1/4, 1/2, 1, 2, 4 and 6 times the weapon's base range, and run from Easy to Extreme."
    return AttackTable("The chance that a shot hits", rows, "attack", "range", "hit", assumed, notes=[note])


def wounds(assumed: Mapping[str, str], scenario: Scenario) -> AttackTable:
    attack, defense, strength, vigor = (read_level(assumed[key]) for key in ("attack", "defense", "strength", "vigor"))
    difficulty = DIFFICULTIES[find(assumed["difficulty"], DIFFICULTIES, "difficulty")]
    least = track.WOUNDS.index(find(assumed["wound"], track.WOUNDS[track.SCRATCH : track.DEAD], "wound"))
    per = find(assumed["per"], ("hit", "attack"), "basis")
    gear, rules, problems = gear_of(scenario), RULES.read(scenario.settings.rules), scenario.problems()
    luck = results(0, rules) if rules.damage_die else [(0, 1.0)]
    targets = {
        name: equipped(name, CharacterForm.model_validate({"vigor": vigor, "armor": worn}), gear, problems)
        for name, worn in {"none": [], **{name: [name] for name in gear.armor.pieces}}.items()
    }
    attacker = equipped("", CharacterForm(strength=strength), gear, problems)
    rows = []
    for weapon in gear.weapons.pieces.values():
        declared = Declaration(FIGHT, attacker, weapon, weapon.modes(rules.selective_fire)[0])
        ways = (
            shot_hits(results(attack + declared.mode.skill, rules), difficulty)
            if weapon.range
            else melee_hits(results(attack, rules), results(defense, rules))
        )
        share = sum(chance for _, chance in ways) if per == "hit" else 1
        if not share:
            raise Refusal(f"With these skills the {weapon.name} never hits. Add --assume per=attack.")
        for name, target in targets.items():
            levels: dict[int, float] = defaultdict(float)
            for margin, chance in ways:
                for die, die_chance in luck:
                    levels[attacks.blow(declared, target, margin, rules, die).wound] += chance * die_chance / share
            row: dict[str, Cell] = {"weapon": weapon.name, "armor": name}
            row["wounded"] = min(1.0, float(sum(chance for level, chance in levels.items() if level >= least)))
            row |= {track.WOUNDS[n].lower().replace(" ", "_"): levels[n] for n in range(track.SCRATCH, track.DEAD)}
            rows.append(row)
    title = f"The chance of {track.WOUNDS[least]} or worse from one {per}"
    note = "Hand weapons roll against the defense. Ranged ones roll against the difficulty, in their basic fire mode."
    return AttackTable(title, rows, "weapon", "armor", "wounded", assumed, notes=[note])


_WOUNDS = dict.fromkeys(("attack", "defense", "strength", "vigor"), "Fair")
TABLES = {
    "hits": (hits, {"modifier": "0"}),
    "shots": (shots, {"modifier": "0"}),
    "wounds": (wounds, _WOUNDS | {"difficulty": "Average", "wound": "Hurt", "per": "hit"}),
}
