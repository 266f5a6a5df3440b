"""Who is the strongest of some combatants, by a game's rough estimate. It only says what is worth playing."""

from collections.abc import Iterable

from worldwalker_sim.engine.game import Member
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.scenario.model import Scenario


def strongest(scenario: Scenario, among: Iterable[Member]) -> Member:
    """Who can expect to do most to its foes before it falls."""
    pace = ruleset_of(scenario).gm_aids.pace(scenario)

    def strength(member: Member) -> tuple[float, str]:
        name, foes = member.character, [each.character for each in scenario.members if each.side != member.side]
        return sum(pace(name, foe) for foe in foes) / (0.01 + sum(pace(foe, name) for foe in foes)), name

    return max(among, key=strength)
