"""What may be amiss with the party: wounds, no points, careless play, and someone who does not come."""

from worldwalker_sim.analysis.strength import strongest
from worldwalker_sim.engine.game import Member, WhatIf
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.scenario.model import Scenario

CARELESS = "Party plays carelessly"
#: They rush whoever is nearest and spend no points, but still cast their spells and know what they came for.
_CARELESSLY = {"based_on": "animal", "objective": "yes"}
_ARTLESS = ("plain", "mindless", "animal")


def setbacks(scenario: Scenario) -> list[WhatIf]:
    """None if a sheet of the party's is a foe's too."""
    party = list(dict.fromkeys(member.character for member in _players(scenario)))
    if any(member.side and member.character in party for member in scenario.members):
        return []
    found = [
        WhatIf(
            label, {("characters", name, "start", key): value for name in starts for key, value in starts[name].items()}
        )
        for label, starts in ruleset_of(scenario).gm_aids.setbacks(scenario, party)
    ]
    careful = (name for name in party if scenario.characters[name].tactics.based_on not in _ARTLESS)
    found.append(WhatIf(CARELESS, {("characters", name, "tactics"): _CARELESSLY for name in careful}))
    return [what_if for what_if in found if what_if.changes]


def absences(scenario: Scenario, each: bool) -> dict[str, Scenario]:
    """By label: the fight without each of the party in turn, or only without its strongest fighter."""
    protected = {scenario.members[at].character for objective in scenario.objectives for at in objective.protect}
    players = _players(scenario)
    each_kind = {member.character: member for member in players if players[1:] and member.character not in protected}
    found = {}
    for member in each_kind.values() if each or not each_kind else [strongest(scenario, each_kind.values())]:
        others = scenario.copies_of(member)[:-1]
        found[f"{'One ' * bool(others)}{member.character} is absent"] = scenario.changed(
            scenario.with_copies(member, others)
        )
    return found


def _players(scenario: Scenario) -> list[Member]:
    return [member for member in scenario.members if not (member.side or member.is_npc)]
