"""Reading a designer's claims: what each is about, and where its figures must lie."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from worldwalker_sim.analysis.balance.amounts import CHANCE, POINTS, ROUNDS, STEPS, Range, is_amount, read_range
from worldwalker_sim.analysis.balance.baseline import (
    Baseline,
    lined_up,
    own_fight,
    panel_fights,
    side_of,
    with_panel,
    with_sides,
)
from worldwalker_sim.analysis.balance.builds.budget import BUDGET, BudgetForm, read_budget, usual_subject
from worldwalker_sim.analysis.balance.cells import Cell
from worldwalker_sim.analysis.balance.compare import Candidate, candidates, find_kind, find_option
from worldwalker_sim.analysis.balance.measures import LENGTHS, find_measure
from worldwalker_sim.analysis.balance.sections import ClaimForm, entries
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find, match, quoted, tidy

_EXAMPLES = (
    "`Knight beats Raider 45-55%`, `Party wins at least 80%`, `any_dead is under 5%`, "
    "`mean_rounds is under 12`, `no weapon is worth more than one step`, `Power Attack is worth 0.2-0.6 steps`, "
    "`Sword is worth more than Mace` or `no build within the budget wins over 70%`"
)
_RANGE_STARTS = (
    r"(?:between|from|at least|at most|not? (?:more|less) than|(?:more|less) than|up to|over|under|above|below)"
)
_RANGE = rf"(?P<range>(?:{_RANGE_STARTS} .+|[<>≤≥].+|[\d.]+ ?%? ?(?:-|to|\.\.|or).+|[\d.]+ ?%.*))"
# In "worth 0.2 to 0.6 steps for Knight", only the last part names a character.
_FOR = r"(?: (?:for|to) (?P<for>(?![-+.\d]|(?:one|two|three|half|a) ).+))?"
_WORTH = re.compile(rf"(?:(?P<all>no|every|each|all) )?(?P<name>.+?) (?:is|are) worth (?P<range>.+?){_FOR}", re.I)
_BUILDS = re.compile(
    rf"(?:(?P<all>no)|the (?:best|strongest)) builds?(?: (?:with)?in (?:the )?budget)? wins? (?P<range>.+?){_FOR}", re.I
)
_RIVALS = re.compile(
    r"(?:within (?P<within>.+?) of|(?:(?P<margin>.+? (?:steps?|points?)) )?(?P<way>more|less) than"
    r"|(?P<even>at least as much as|no less than|at most as much as|no more than)) (?P<rival>.+)",
    re.I,
)
_COMPARATIVES = {"better|stronger": "more", "worse|weaker": "less"}
_BEATS = re.compile(rf"(?P<first>.+?) beats? (?P<second>.+?)(?: {_RANGE})?", re.I)
_WINS = re.compile(rf"(?P<first>.+?) wins? {_RANGE}", re.I)
_MEASURE = re.compile(rf"(?P<measure>.+?)(?: is| are)? {_RANGE}", re.I)


@dataclass(frozen=True)
class Claim:
    """It is about one measure of a cell, about the worth of some options, or about the strongest builds."""

    text: str
    range: Range
    #: The first in which it is tested.
    fight: Scenario
    cell: Cell | None = None
    measure: str = "win"
    #: By name: all that it covers, but for those that no fight could price.
    options: Mapping[str, Candidate] = field(default_factory=dict)
    #: If there is one, each option's figure is its worth less this one's.
    rival: Candidate | None = None
    #: Where the builds fight, if it is about them.
    builds: Baseline | None = None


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
    for words, worth in _COMPARATIVES.items():
        sentence = re.sub(f" (is|are) ({words}) than ", f" is worth {worth} than ", sentence, flags=re.I)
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
    if found := _BUILDS.fullmatch(sentence):
        return _of_builds(text, scenario, found["for"] or form.for_, found)
    if form.for_:
        raise Refusal("`for` says whose options a claim prices, and this claim prices none. Remove it.")
    measure = "win"
    if found := _BEATS.fullmatch(sentence):
        cell = _pairing(scenario, found["first"], found["second"])
    elif found := _WINS.fullmatch(sentence):
        cell = Cell(scenario, _side(scenario, found["first"]))
    elif found := _MEASURE.fullmatch(sentence):
        scenario.require_sides()
        cell, measure = Cell(scenario), find_measure(found["measure"], [scenario])
    else:
        raise Refusal(f"Cannot read the claim {quoted(form.claim)}. Write one such as {_EXAMPLES}.")
    bounds = read_range(found["range"] or "more than 50%", measure in LENGTHS)
    if measure in LENGTHS and bounds.unit != ROUNDS:
        raise Refusal(f"A length is counted in rounds, not in {bounds.unit}.")
    return Claim(text, bounds if measure in LENGTHS else _of_a_chance(bounds), cell.scenario, cell, measure)


def _of_a_chance(bounds: Range) -> Range:
    if bounds.unit != CHANCE:
        raise Refusal(f"A chance is counted in %, not in {bounds.unit}.")
    return bounds


def _baseline(scenario: Scenario, character: str | None) -> Baseline:
    return own_fight(scenario, character) if scenario.members else panel_fights(*with_panel(scenario, character))


def _for_all(bounds: Range, word: str | None) -> Range:
    """Where each one's figure must lie."""
    if not word or word.lower() != "no":
        return bounds
    if math.isinf(bounds.low) == math.isinf(bounds.high):
        raise Refusal("After `no`, give one bound, as in `no weapon is worth more than one step`.")
    return (
        Range(-math.inf, bounds.low, bounds.unit)
        if math.isinf(bounds.high)
        else Range(bounds.high, math.inf, bounds.unit)
    )


def _of_builds(text: str, scenario: Scenario, character: str | None, found: re.Match[str]) -> Claim:
    bounds = _for_all(_of_a_chance(read_range(found["range"])), found["all"])
    if found["all"] and math.isinf(bounds.high):
        raise Refusal("The search finds only the strongest builds. Write `no build wins over 70%`.")
    if not scenario.section(BUDGET, BudgetForm):
        raise Refusal("This is about the builds within a budget, but there is no `budget:` section. Add one.")
    baseline = _baseline(scenario, character or usual_subject(scenario))
    read_budget(baseline.scenario, baseline.character)
    return Claim(text, bounds, baseline.fights[0], builds=baseline)


def _worth(text: str, scenario: Scenario, character: str | None, found: re.Match[str]) -> Claim:
    baseline, against = _baseline(scenario, character), _RIVALS.fullmatch(found["range"])
    # In "more than one step", what follows is an amount and no option.
    against = None if not against or is_amount(against["rival"]) else against
    rival = _named(baseline, against["rival"]) if against else None
    ready = candidates(baseline, find_kind(baseline.scenario, found["name"])) if found["all"] else []
    ready = [each for each in ready if not rival or each.name != rival.name] or [_named(baseline, found["name"])]
    if not (options := {each.name: each for each in ready if each.trial or each.is_untried}):
        raise Refusal(f"{quoted(found['name'])} cannot be priced here: {ready[0].note}.")
    bounds = _difference(against, [*options.values(), rival]) if against and rival else read_range(found["range"])
    if bounds.unit not in (POINTS, STEPS):
        raise Refusal("Worth is counted in steps or in points of win chance, as in `at most 5 points`.")
    trial = next((each.trial for each in options.values() if each.trial), None)
    fight = trial.before[0].scenario if trial else baseline.fights[0]
    return Claim(text, _for_all(bounds, found["all"]), fight, options=options, rival=rival)


def _named(baseline: Baseline, written: str) -> Candidate:
    what, name = find_option(baseline, written)
    [found] = candidates(baseline, what, [name])
    if not (found.trial or found.is_untried):
        raise Refusal(f"{quoted(written)} cannot be priced here: {found.note}.")
    return found


def _difference(said: re.Match[str], options: Sequence[Candidate]) -> Range:
    """Where an option's worth less its rival's must lie. Points from different settings are never set side by side."""
    priced = [each for each in options if each.trial]
    if len({each.trial.allies for each in priced if each.trial}) > 1:
        raise Refusal("Some of these are priced beside allies and some alone, so their worths cannot be compared.")
    settings = {each.setting for each in priced}
    unit = STEPS if len(settings) > 1 else POINTS
    if said["within"]:
        most = read_range(f"at most {said['within']}")
        bounds = Range(-most.high, most.high, most.unit)
    else:
        is_more = (said["way"] or "").lower() == "more" or bool(re.search("least|less", said["even"] or "", re.I))
        margin = said["margin"] or f"{'at least' if said['even'] else 'more than'} 0 {unit}"
        bounds = read_range(f"at least {margin}" if is_amount(margin) else margin)
        bounds = bounds if is_more else Range(-bounds.high, -bounds.low, bounds.unit)
    if bounds.unit == POINTS and unit == STEPS:
        raise Refusal("These are priced in different settings, where a point is not the same. Compare them in steps.")
    return bounds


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
