"""Rolls in the game's words: `4dF+M`, `Good +1`, `Great vs Good`, `Good +M +1 vs Fair (Poor)`."""

import re
from dataclasses import dataclass, replace

from worldwalker_sim.dice import notation
from worldwalker_sim.dice.distribution import Distribution
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.reference import Odds
from worldwalker_sim.scenario.names import quoted
from ..model.house_rules import HouseRules
from ..model.ladder import level_word, modifier_word
from ..reading.words import read_level, read_modifiers, split_level
from ..rules import profile
from ..rules.profile import margins, stacked

MOST_DICE_WITH_M = 5
_VERSUS = re.compile(r"(?<![a-z])(?:vs?\.?|versus|against)(?![a-z])", re.IGNORECASE)
_FIXED = re.compile(r"\(\s*([a-z]+)\s*\)\s*$", re.IGNORECASE)
_MINOR = re.compile(r"[+-]\s*m(?![a-z])", re.IGNORECASE)
_DICE = re.compile(r"(?<![a-z])d\s*(?:[0-9%]|f(?![a-z]))", re.IGNORECASE)


@dataclass(frozen=True)
class _Side:
    results: Distribution
    is_on_ladder: bool
    note: str = ""


def read_odds(roll: str, rules: HouseRules) -> Odds:
    if len(roll) > notation.MOST_CHARACTERS:
        raise Refusal(f"A roll can be at most {notation.MOST_CHARACTERS} characters long; this one has {len(roll):,}.")
    text = notation.plain_signs(roll)
    bracket = _FIXED.search(text)
    fixed = read_level(bracket[1]) if bracket else None
    first, *others = (part.strip() for part in _VERSUS.split(_FIXED.sub("", text)))
    if not first or len(others) > 1 or (others == [""] and fixed is None):
        raise Refusal(f'Cannot read the roll {quoted(roll)}. Write it like "4dF+M" or "Good +1 vs Fair (Poor)".')
    acting = _side(first, rules)
    opposing = _side(others[0], rules) if any(others) else None
    notes = [side.note for side in (acting, opposing) if side and side.note]
    if opposing is None and fixed is None:
        words = {result: level_word(result) for result in acting.results.ways} if acting.is_on_ladder else {}
        return Odds(acting.results, words=words, notes=notes)
    if fixed is None:
        notes.append(f'"{roll}" has no fixed value. A melee attack has one of Poor: "{roll} (Poor)".')
    notes.append("A tie is a success. On an attack it brings 1 Effect Point, and each step of margin one more.")
    results = margins(acting.results, opposing.results if opposing else None, fixed)
    points = {margin: int(profile.effect_points(margin)) for margin in results.ways if margin >= 0}
    chances = {"Success": results.at_least(0)}
    return Odds(results, "Margin", chances=chances, extras={"effect_points": points}, notes=notes)


def _side(text: str, rules: HouseRules) -> _Side:
    if _DICE.search(text):
        return _dice(text, rules)
    if not re.match(r"[a-z]{3}|[+-]?\s*[0-9]+\s*($|[+-])", text, re.IGNORECASE):
        cure = 'Write dice like "4dF+M" or "1d8+1", or a level like "Good".'
        raise Refusal(f"Cannot read the roll {quoted(text)}. {cure}")
    level, modifiers = split_level(text)
    notes = [] if text[0].isalpha() else [f"{quoted(text)} is read as a roll of a trait that is {level_word(level)}."]
    if len(modifiers) > 1:
        net = modifier_word(stacked(modifiers, rules))
        notes.append(f"{', '.join(map(modifier_word, modifiers))} stack to {net}, as the rules pair modifiers.")
    return _Side(profile.results(level, modifiers, rules), True, " ".join(notes))


def _dice(text: str, rules: HouseRules) -> _Side:
    minors = read_modifiers("".join(_MINOR.findall(text)))
    roll = notation.parse(_MINOR.sub("", text))
    is_fudge = len(roll.dice) == 1 and (roll.dice[0].lowest, roll.dice[0].highest) == (-1, 1)
    if not minors:
        return _Side(roll.distribution(), is_fudge and roll.dice[0].count == rules.fudge_dice)
    if not is_fudge or roll.dice[0].count > MOST_DICE_WITH_M or re.search(r"-\s*[0-9]*\s*d", text, re.IGNORECASE):
        cure = 'For two rolls, write "4dF+M vs 4dF".'
        raise Refusal(f"+M and -M go with one roll of up to {MOST_DICE_WITH_M} Fudge dice, not {quoted(text)}. {cure}")
    note = f"In {quoted(text)}, numbers are simply added, as a trait level is; only the Ms stack." if roll.bonus else ""
    return _Side(profile.results(roll.bonus, minors, replace(rules, fudge_dice=roll.dice[0].count)), True, note)
