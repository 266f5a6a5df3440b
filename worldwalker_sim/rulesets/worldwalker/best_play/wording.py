"""A card's lines, as a player would say them and as a scenario would write them."""

from collections.abc import Mapping

from worldwalker_sim.rulesets.contract.best_play import Plan
from worldwalker_sim.scenario.names import capitalized
from ..model.ladder import CRITICAL, SCRATCH, UNHURT, WOUNDS

POINTS = "attack.points"
_STATES = {
    "foe.prone": ("standing", "prone"),
    "foe.grabbed": ("not grabbed", "grabbed"),
    "foe.armed": ("unarmed", "armed"),
}

Span = tuple[int | None, int | None]
Bounds = Mapping[str, Span]


def situation(bounds: Bounds) -> str:
    """`With 3 points against an unhurt foe`."""
    low, high = bounds.get(POINTS, (None, None))
    words = [f"With {_amount(low or 1, high, 'point')}" if POINTS in bounds else "With any hit"]
    foe, me = _condition(bounds, "foe"), _condition(bounds, "me")
    if foe and foe[0] == "unhurt":
        words.append(f"against an unhurt foe{' and'.join(' ' + part for part in foe[1:])}")
    elif foe:
        words.append(f"against a foe {' and '.join(foe)}")
    if me:
        words.append("while you " + " and ".join(f"are {part}".replace("are with", "have") for part in me))
    return " ".join(words)


def _condition(bounds: Bounds, who: str) -> list[str]:
    parts = [_wound(*bounds[f"{who}.wound"])] if f"{who}.wound" in bounds else []
    if f"{who}.endurance" in bounds:
        low, high = bounds[f"{who}.endurance"]
        parts.append(f"with {_amount(low or 1, high, 'Endurance pip')} left")
    facts = [fact for fact in dict.fromkeys([*_STATES, *bounds]) if fact in bounds and who == "foe"]
    return parts + [f"who is {words[bool(bounds[fact][0])]}" for fact in facts if (words := _states(fact))]


def _states(fact: str) -> tuple[str, str] | None:
    """The words for a fact that is only false or true."""
    if fact.startswith("foe.suffers("):
        effect = fact.removeprefix("foe.suffers(").removesuffix(")").title()
        return f"free of {effect}", f"suffering {effect}"
    return _STATES.get(fact)


def _amount(low: int, high: int | None, thing: str) -> str:
    if high is None:
        return f"{low} or more {thing}s"
    if low == high:
        return f"{low} {thing}{'s' * (low > 1)}"
    return f"{low} {'or' if high == low + 1 else 'to'} {high} {thing}s"


def _wound(low: int | None, high: int | None) -> str:
    if high == UNHURT:
        return "unhurt"
    if high is None:
        return f"at {WOUNDS[low or SCRATCH]}" + " or worse" * (low != CRITICAL)
    if low is None:
        return f"no worse than {WOUNDS[high]}"
    return f"at {WOUNDS[low]}" + f" to {WOUNDS[high]}" * (high > low)


def _titled(name: str) -> str:
    return capitalized(name.removesuffix(" x1"))


def shopping_list(plan: Plan) -> str:
    return f"{', then '.join(map(_titled, plan))}; the rest on Damage" if plan else "All on Damage"


def purchase(name: str, boosts: int) -> str:
    if name == "damage":
        return "Damage" + f" +{boosts}" * bool(boosts)
    return _titled(name) + f" with {boosts} boost{'s' * (boosts > 1)}" * bool(boosts)


def tactic(name: str, bounds: Bounds) -> str:
    """`tire if attack.points >= 3 and foe.wound <= Light`."""
    tests = []
    for fact, (low, high) in bounds.items():
        if _states(fact):
            tests.append(fact if low else f"not {fact}")
            continue
        for sign, value in [("==", low)] if low == high else [(">=", low), ("<=", high)]:
            if value is not None:
                tests.append(f"{fact} {sign} {WOUNDS[value] if fact.endswith('wound') else value}")
    return f"{name} if {' and '.join(tests)}" if tests else name
