"""Who fought and how they started, which every result states so that a mistaken sheet is seen."""

from collections import Counter
from collections.abc import Iterable, Sequence

from worldwalker_sim.engine.formation import ADJACENT, Formation
from worldwalker_sim.engine.game import Game, Summary
from worldwalker_sim.report import numbers
from worldwalker_sim.report.page import Listing
from worldwalker_sim.report.pages import objectives
from worldwalker_sim.scenario.model import Scenario


def who_fought(games: Iterable[Game]) -> Listing:
    """A line for each kind of combatant, as the first of these fights that it is in has it."""
    lines: dict[str, str] = {}
    for game in games:
        counts = Counter(member.character for member in game.members)
        for index, member in enumerate(game.members):
            if member.character not in lines:
                label = member.character + f" x{counts[member.character]}" * (counts[member.character] > 1)
                label += " (npc)" * member.is_npc
                lines[member.character] = f"{label}: {_sheet(game.summary(index))}"
    return Listing("Who fought", list(lines.values()))


def _sheet(summary: Summary) -> str:
    parts = [summary.traits, summary.gear, ", ".join(summary.abilities)]
    parts += [summary.tactics and f"tactics: {summary.tactics}", summary.start and f"starts {summary.start}"]
    return "; ".join(filter(None, parts))


def start(fights: Sequence[Scenario]) -> str:
    """How far apart the sides of these fights begin, and what holds in all of them of objectives and waves."""
    found = [(_apart(fight, each), each.is_stated) for fight in fights if fight.members for each in fight.formations]
    ways = [way for way, _ in found]
    if len(fights) == 1 and len(set(ways)) > 1:
        text = "; ".join(f"{encounter.name}: {way}" for encounter, way in zip(fights[0].day, ways, strict=True))
    else:
        text = numbers.listed(sorted(set(ways), key=lambda way: (len(way), way)), "or")
    is_default = any(not is_stated and way != _PLACED for way, is_stated in found)
    said = f"The sides start {text}." + BY_DEFAULT * is_default
    first, *others = (list(objectives.sentences(fight)) for fight in fights)
    return " ".join([said, *(sentence for sentence in first if all(sentence in each for each in others))])


_PLACED = "on the squares given"
BY_DEFAULT = " That is the default: set `distance` to change it."


def _apart(scenario: Scenario, formation: Formation) -> str:
    placed = [scenario.members[index].square is not None for index in formation.present]
    if formation.map:
        return f"on {formation.map}"
    if all(placed):
        return _PLACED
    apart = f"{numbers.counted(formation.distance, scenario.ruleset.unit)} apart"
    if any(placed):
        return f"{_PLACED}, and the rest on lines {apart}"
    if formation.ambushers:
        who = " who fight in melee" * (formation.distance > ADJACENT)
        apart += f", with the ambushers{who} beside the surprised"
    return apart
