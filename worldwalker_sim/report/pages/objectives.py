"""What a result says of a scenario's objective, waves, morale and npcs, so that a mistaken one is seen."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from worldwalker_sim.engine.game import Member
from worldwalker_sim.engine.objective import Objective
from worldwalker_sim.report import numbers
from worldwalker_sim.scenario.model import Scenario


def sentences(scenario: Scenario) -> Iterator[str]:
    for number, objective in enumerate(scenario.objectives):
        present = [member for member in scenario.members if member.is_in(number)]
        said = [*_waves(present), *_objective(scenario, objective), *_morale(scenario, objective)]
        yield from [" ".join([f"In {scenario.day[number].name}:", *said])] if said and scenario.day else said
    party = [member for member in scenario.members if not member.side]
    if (npcs := [member for member in party if member.is_npc]) and npcs != party:
        yield f"The chances that anyone drops or dies leave out {names(npcs)}."


def names(members: Iterable[Member]) -> str:
    """Several copies of one character are `Orc x2`."""
    members = list(members)
    counts = Counter(member.character for member in members)
    labels = (
        each.name if counts[each.character] == 1 else f"{each.character} x{counts[each.character]}" for each in members
    )
    return numbers.listed(dict.fromkeys(labels))


def _waves(members: Sequence[Member]) -> Iterator[str]:
    for opening, when, key in (("Arriving later", "in round", "arrives"), ("Leaving", "before round", "leaves")):
        waves = defaultdict(list)
        for member in members:
            waves[getattr(member, key)].append(member)
        if later := [f"{names(wave)} {when} {round_}" for round_, wave in sorted(waves.items()) if round_ > 1]:
            yield f"{opening}: {'; '.join(later)}."


def _objective(scenario: Scenario, objective: Objective) -> Iterator[str]:
    protect, defeat = (names(scenario.members[at] for at in some) for some in (objective.protect, objective.defeat))
    goals = [f"survive {numbers.counted(objective.survive, 'round')}"] * bool(objective.survive)
    goals += [f"defeat {defeat}"] * bool(defeat) + ["escape by an exit"] * objective.escape
    if objective.is_given:
        way = f"{numbers.listed(goals)}, or beat every foe" if goals else "beat every foe"
        yield f"To win, {scenario.sides[0]} must {way}" + f", with {protect} never dropping" * bool(protect) + "."


def _morale(scenario: Scenario, objective: Objective) -> Iterator[str]:
    for rule in objective.morale:
        if rule.is_leader:
            leaders = names(scenario.members[at] for at in rule.among)
            when = f"their leader{'s' * (rule.losses > 1)}, {leaders}, {'are' if rule.losses > 1 else 'is'} down"
        else:
            when = f"{rule.losses} of their {len(rule.among)} {'are' if rule.losses > 1 else 'is'} down"
        yield f"The morale of {scenario.sides[rule.side]} breaks when {when}."
