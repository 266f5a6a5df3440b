"""Rolls in the game's words: `Good`, `Great vs Hard`, `Good +1, half time vs Fair, taking 0`."""

import re
from fractions import Fraction

from worldwalker_sim.dice.distribution import Distribution
from worldwalker_sim.dice.notation import MOST_CHARACTERS, distribution, plain_signs
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.reference import Odds
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find, match, quoted, tidy
from ..model import ladder
from ..model.house_rules import HouseRules
from ..model.ladder import CRITICAL, DIFFICULTIES, EASY, LEVELS, POOR
from ..reading.house_rules import RULES
from ..rules import attacks

_TIMES = {
    r"(a )?quarter( of)?( the)? time": Fraction(1, 4),
    r"half( the)? time": Fraction(1, 2),
    r"(double|twice|2x)( the)? time": Fraction(2),
    r"(four times|4x)( the)?( time)?": Fraction(4),
    r"(eight times|8x)( the)?( time)?": Fraction(8),
}
_TAKING_ZERO = r"tak(e|es|ing) (0|zero)"
_MODIFIER = r"[+-] ?\d{1,2}\b"
_VERSUS = re.compile(r"(?<![a-z])(?:versus|vs?|against)(?![a-z])\.?", re.IGNORECASE)
_LEADING_NUMBER = re.compile(r"^\s*([+-]?) ?(\d+)\b(?=\s*([,+-]|$))")
_TARGETS = DIFFICULTIES | {f"{band} range": EASY + place for place, band in enumerate(ladder.RANGE_BANDS)}
_TARGETS["Impossible"] = ladder.IMPOSSIBLE


def read_odds(roll: str, scenario: Scenario) -> Odds:
    text, rules = plain_signs(tidy(roll)), RULES.read(scenario.settings.rules)
    if len(text) > MOST_CHARACTERS or not re.search("[a-z]{4}|v", text, re.IGNORECASE):
        return Odds(distribution(roll))
    own, *others = (_LEADING_NUMBER.sub(_level_word, side) for side in _VERSUS.split(text))
    if others[1:]:
        raise Refusal(f"{quoted(roll)} has more than two sides. Write it like 'Great vs Good' or 'Good vs Hard'.")
    results = _results(own, rules)
    if not others:
        return Odds(results, words={result: ladder.word(result) for result in results.ways})
    name, shift = _modified(others[0])
    if target := match(name, _TARGETS, {band: f"{band} range" for band in ladder.RANGE_BANDS if band != "extreme"}):
        return _unopposed(results, _TARGETS[target] + shift, rules)
    return _opposed(results, _results(others[0], rules, also=tuple(_TARGETS)), rules)


def _level_word(number: re.Match[str]) -> str:
    """A bare number is a trait's level, and so is rolled. A difficulty is written as a word."""
    level = int(number[1] + number[2])
    if level not in LEVELS.values():
        raise Refusal(f"{level:+} is off the ladder, which runs from Terrible (-3) to Superb (+3).")
    return ladder.word(level)


def _modified(text: str) -> tuple[str, int]:
    shift = sum(int(found.replace(" ", "")) for found in re.findall(_MODIFIER, text))
    return re.sub(_MODIFIER, "", text).strip(" ,()"), shift


def _results(text: str, rules: HouseRules, also: tuple[str, ...] = ()) -> Distribution:
    if re.search(r"[+-] ?m\b", text, re.IGNORECASE):
        raise Refusal("+M and -M belong to Worldwalker. Terra Incognita has only whole modifiers, such as +1.")
    text, zeros = re.subn(_TAKING_ZERO, "", text, flags=re.IGNORECASE)
    shares = []
    for pattern, share in _TIMES.items():
        text, count = re.subn(pattern, "", text, flags=re.IGNORECASE)
        shares += [share] * count
    if shares[1:]:
        raise Refusal("A roll can have only one time effect.")
    name, shift = _modified(text)
    level = find(name, [*LEVELS, *also], "level or difficulty" if also else "level")
    if level not in LEVELS:
        raise Refusal(f"{level} is a difficulty, so it neither rolls nor takes time. Put that before the 'vs'.")
    timing = sum(ladder.time_effect(share) or 0 for share in shares)
    return (Distribution.of([0]) if zeros else distribution(f"{rules.fudge_dice}dF")) + (LEVELS[level] + shift + timing)


def _unopposed(results: Distribution, difficulty: int, rules: HouseRules) -> Odds:
    if difficulty >= ladder.IMPOSSIBLE:
        raise Refusal("A task harder than Extreme is Impossible: no roll succeeds.")
    difficulty = max(difficulty, EASY)
    margins = results - difficulty
    note = f"{ladder.difficulty_word(difficulty)} needs {ladder.word(difficulty)} or better."
    return Odds(margins, "Margin", chances={"Success": margins.at_least(0), **_extremes(margins, rules)}, notes=[note])


def _opposed(results: Distribution, against: Distribution, rules: HouseRules) -> Odds:
    margins = results - against
    hits = results.combine(against, lambda mine, theirs: attacks.lands(mine, theirs, POOR))
    chances = {"Win": margins.at_least(1), "Tie": margins.chance(lambda margin: margin == 0)}
    chances |= {"Melee hit": hits.at_least(1), **_extremes(margins, rules)}
    note = "Both sides roll, and there is no fixed value. A melee hit also needs a result of Poor or better."
    return Odds(margins, "Margin", chances=chances, notes=[note])


def _extremes(margins: Distribution, rules: HouseRules) -> dict[str, float]:
    if not rules.criticals:
        return {}
    catastrophic = margins.chance(lambda margin: margin <= -CRITICAL)
    return {"Critical success": margins.at_least(CRITICAL), "Catastrophic failure": catastrophic}
