"""What the sides found in rehearsal, in plain words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.plans import SHARES, Plan, Way
from worldwalker_sim.report import numbers
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.model import Scenario

UNSETTLED = (
    "Rehearsal had not settled{} when its time ran out, so better tactics could move {} by more than the margin."
)
_ENDING = re.compile(r"\((e?s)\)")


def findings(game: Game, sides: Iterable[int] | None = None) -> list[str]:
    """A line for each side, or each of these, that departs from the rules of thumb."""
    lines = []
    for side in range(len(game.sides)) if sides is None else sides:
        if sentences := plans(game, side, numbered=True):
            is_alone = sum(member.side == side for member in game.members) == 1
            opening = "After rehearsal, " if is_alone else f"{game.sides[side]}, after rehearsal: "
            lines.append(f"{opening}{'; '.join(sentences)}.")
    return lines


def plans(game: Game, side: int, numbered: bool = False) -> list[str]:
    """What a side always does, and then what it does in some of its fights."""
    if not game.plans.mixtures:
        return []
    always = frozenset.intersection(*(plan for plan, _ in game.plans.mixtures[side]))
    return [_said(game, side, always)] * bool(always) + [
        f"in {share}% of fights{f' (plan {number})' * numbered}, {_said(game, side, plan - always)}"
        for number, (plan, share) in enumerate(game.plans.mixtures[side], 1)
        if plan - always
    ]


def warnings(scenario: Scenario) -> list[str]:
    return [UNSETTLED.format("", "these figures")] * bool(scenario.rehearsal and not scenario.rehearsal.is_settled)


def too_large(fights: Sequence[Scenario]) -> list[str]:
    is_any = any(fight.rehearses and len(fight.members) > limits.REHEARSING for fight in fights)
    return [
        f"Nobody rehearses a fight of more than {limits.REHEARSING} combatants: all play by rules of thumb."
    ] * is_any


def notes(scenario: Scenario, game: Game) -> list[str]:
    if not game.plans.knobs:
        return too_large([scenario])
    if findings(game):
        return ["For the rules of thumb in place of rehearsed tactics, add --set rehearse=no."]
    return ["Rehearsal found nothing better than the rules of thumb."]


def fields(scenario: Scenario, game: Game) -> dict[str, Any]:
    rows = [
        {"side": game.sides[side], "share": share / SHARES, "tactics": game.plans.as_tactics(side, plan)}
        for side, mixture in enumerate(game.plans.mixtures)
        if any(knob.side == side for knob in game.plans.knobs)
        for plan, share in mixture
    ]
    return {"rehearsal": {"settled": not warnings(scenario), "findings": findings(game), "plans": rows}}


def _said(game: Game, side: int, plan: Plan) -> str:
    """Those who do the same things share a clause."""
    doers: dict[tuple[str, str], list[str]] = defaultdict(list)
    for knob, choice in game.plans.entries(side, plan):
        doers[knob.ways[choice][:2]].append(knob.character)
    return _as_clauses(game, side, doers)


def habits(game: Game, side: int, by_character: Mapping[str, Mapping[str, str]]) -> str:
    """What their sheets have a side do, where every plan leaves that as it is."""
    mixture = game.plans.mixtures[side] if game.plans.mixtures else ()
    settled = set.intersection(*({entry[:2] for entry in plan} for plan, _ in mixture)) if mixture else set()
    doers: dict[tuple[str, str], list[str]] = defaultdict(list)
    for character in dict.fromkeys(member.character for member in game.members if member.side == side):
        for key, says in by_character[character].items():
            if (character, key) not in settled:
                doers[says.replace("{", "{{").replace("}", "}}"), ""].append(character)
    return _as_clauses(game, side, doers)


def _as_clauses(game: Game, side: int, doers: Mapping[tuple[str, str], Sequence[str]]) -> str:
    deeds: dict[tuple[str, ...], list[Way]] = defaultdict(list)
    for way, characters in doers.items():
        deeds[tuple(characters)].append(Way(*way))
    return "; ".join(_clauses(game, side, sorted(deeds.items(), key=lambda each: -len(each[0]))))


def _clauses(game: Game, side: int, deeds: Sequence[tuple[tuple[str, ...], list[Way]]]) -> Iterator[str]:
    counts = Counter(member.character for member in game.members if member.side == side)
    for characters, ways in deeds:
        names = [f"each {name}" if counts[name] > 1 else name for name in characters]
        if len(characters) == len(counts) and counts.total() > 1:
            names = ["they all"]
        ending = r"\1" if len(names) == 1 and names != ["they all"] else ""
        about = {way.says: [each.about for each in ways if each.says == way.says] for way in ways}
        doing = (_ENDING.sub(ending, says).format(numbers.listed(things)) for says, things in about.items())
        yield f"{numbers.listed(names)} {numbers.listed(doing)}"
