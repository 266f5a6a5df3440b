"""Reading a designer's claims: what each is about, and where its figures must lie."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from worldwalker_sim.analysis.balance.amounts import CHANCE, Range, read_range
from worldwalker_sim.analysis.balance.baseline import lined_up, own_fight, panel_fights, side_of, with_panel, with_sides
from worldwalker_sim.analysis.balance.cells import Cell
from worldwalker_sim.analysis.balance.compare import Candidate, candidates, find_kind, find_option
from worldwalker_sim.analysis.balance.sections import ClaimForm, entries, read_measure
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find, match, quoted, tidy

_EXAMPLES = (
    "`Knight beats Raider 45-55%`, `Party wins at least 80%`, `any_dead is under 5%`, "
    "`no weapon is worth more than one step` or `Power Attack is worth 0.2-0.6 steps`"
)
_RANGE_STARTS = (
    r"(?:between|from|at least|at most|not? (?:more|less) than|(?:more|less) than|up to|over|under|above|below)"
)
_RANGE = rf"(?P<range>(?:{_RANGE_STARTS} .+|[<>≤≥].+|[\d.]+ ?%? ?(?:-|to|\.\.|or).+|[\d.]+ ?%.*))"
# In "worth 0.2 to 0.6 steps for Knight", only the last part names a character.
_FOR = r"(?: (?:for|to) (?P<for>(?![-+.\d]|(?:one|two|three|half|a) ).+))?"
_WORTH = re.compile(rf"(?:(?P<all>no|every|each|all) )?(?P<name>.+?) (?:is|are) worth (?P<range>.+?){_FOR}", re.I)
_BEATS = re.compile(rf"(?P<first>.+?) beats? (?P<second>.+?)(?: {_RANGE})?", re.I)
_WINS = re.compile(rf"(?P<first>.+?) wins? {_RANGE}", re.I)
_MEASURE = re.compile(rf"(?P<measure>.+?)(?: is| are)? {_RANGE}", re.I)


@dataclass(frozen=True)
class Claim:
    """It is about one chance in a cell, or about the worth of some options."""

    text: str
    range: Range
    #: The first in which it is tested.
    fight: Scenario
    cell: Cell | None = None
    measure: str = "win"
    #: By name: all that it covers, but for those that no fight could price.
    options: Mapping[str, Candidate] = field(default_factory=dict)


def read_claims(scenario: Scenario) -> list[Claim]:
    """Every claim of the scenario. Those that cannot be read are refused together, each with its line."""
    problems, claims = scenario.problems(), []
    for path, form in entries(scenario, "claims", ClaimForm):
        try:
            claims.append(_claim(scenario, form))
        except Refusal as refusal:
            problems.add(path, str(refusal))
    problems.refuse()
    if not claims:
        raise Refusal(f"There are no claims to check. List some under `claims:`, such as {_EXAMPLES}.")
    return claims


def _claim(scenario: Scenario, form: ClaimForm) -> Claim:
    sentence = tidy(form.claim).removesuffix(".")
    terms = [f"for {form.for_}"] * bool(form.for_) + [f"{path}={value}" for path, value in form.set.items()]
    text = f"{form.claim} ({', '.join(terms)})" if terms else form.claim
    if len(sentence) > 500:
        raise Refusal(f"This claim is too long. Write one such as {_EXAMPLES}.")
    if form.set:
        edits = {scenario.path(path): value for path, value in form.set.items()}
        scenario = scenario.changed(ruleset_of(scenario).options.made_legal(scenario, edits)[0])
        scenario.ruleset.check(scenario)
    if found := _WORTH.fullmatch(sentence):
        return _worth(text, scenario, found["for"] or form.for_, found)
    if form.for_:
        raise Refusal("`for` says whose options a claim prices, and this claim prices none. Remove it.")
    measure = "win"
    if found := _BEATS.fullmatch(sentence):
        cell = _pairing(scenario, found["first"], found["second"])
    elif found := _WINS.fullmatch(sentence):
        cell = Cell(scenario, _side(scenario, found["first"]))
    elif found := _MEASURE.fullmatch(sentence):
        scenario.require_sides()
        cell, measure = Cell(scenario), read_measure(found["measure"])
    else:
        raise Refusal(f"Cannot read the claim {quoted(form.claim)}. Write one such as {_EXAMPLES}.")
    bounds = read_range(found["range"] or "more than 50%")
    if bounds.unit != CHANCE:
        raise Refusal(f"A chance is counted in %, not in {bounds.unit}.")
    return Claim(text, bounds, cell.scenario, cell, measure)


def _worth(text: str, scenario: Scenario, character: str | None, found: re.Match[str]) -> Claim:
    baseline = own_fight(scenario, character) if scenario.members else panel_fights(*with_panel(scenario, character))
    bounds = read_range(found["range"])
    if bounds.unit == CHANCE:
        raise Refusal("Worth is counted in steps or in points of win chance, as in `at most 5 points`.")
    if found["all"] and found["all"].lower() == "no":
        if math.isinf(bounds.low) == math.isinf(bounds.high):
            raise Refusal("After `no`, give one bound, as in `no weapon is worth more than one step`.")
        edges = (-math.inf, bounds.low) if math.isinf(bounds.high) else (bounds.high, math.inf)
        bounds = Range(*edges, bounds.unit)
    if found["all"]:
        ready = candidates(baseline, find_kind(baseline.scenario, found["name"]))
    else:
        what, name = find_option(baseline, found["name"])
        ready = candidates(baseline, what, [name])
    if not (options := {each.name: each for each in ready if each.trial or each.is_untried}):
        raise Refusal(f"{quoted(found['name'])} cannot be priced here{f': {ready[0].note}' if ready else ''}.")
    trial = next((each.trial for each in options.values() if each.trial), None)
    return Claim(text, bounds, trial.before[0].scenario if trial else baseline.fights[0], options=options)


def _side(scenario: Scenario, name: str) -> int:
    scenario.require_sides()
    fighting = [member.character for member in scenario.members]
    found = match(name, scenario.sides) or find(name, dict.fromkeys([*scenario.sides, *fighting]), "side")
    return scenario.sides.index(found) if found in scenario.sides else side_of(scenario, found)


def _pairing(scenario: Scenario, first: str, second: str) -> Cell:
    """Two sides of the scenario as it stands; or else a fight made of the two, who may each be `Bandit x3`."""
    sides = [match(name, scenario.sides) for name in (first, second)]
    if sides[0] and sides[1] and sides[0] != sides[1] and len(scenario.sides) == 2:
        return Cell(scenario, scenario.sides.index(sides[0]))
    if not any(sides):
        return Cell(lined_up(scenario, first, second))
    written = scenario.stated["sides"]
    groups = [written.get(side) or [name] for side, name in zip(sides, (first, second), strict=True)]
    return Cell(with_sides(scenario, {"First": groups[0], "Second": groups[1]}))
