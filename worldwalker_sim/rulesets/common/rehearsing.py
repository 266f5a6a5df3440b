"""What is left to rehearsal, in every game."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Protocol

from worldwalker_sim.engine.plans import Choice, Knob, Rehearsing, Way
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.model import Scenario

Ways = Mapping[Choice, Way]
#: Presets that rehearse only if a character's own tactics say so.
_UNSCHEMING = ("plain", "mindless", "animal")
AS_PLAIN = dict.fromkeys(_UNSCHEMING[1:], "plain")
"""In a game in which nobody surrenders or has abilities to use, the three play alike."""
TARGETING = {
    "nearest": Way("attack(s) whoever is nearest"),
    "most wounded": Way("attack(s) whoever is most wounded"),
    "most dangerous": Way("attack(s) the most dangerous foe first"),
    "focus fire": Way("attack(s) whoever is closest to falling"),
    "random": Way("attack(s) foes at random"),
}


class StatedTactics(Protocol):
    based_on: str
    rehearse: bool

    @property
    def model_fields_set(self) -> set[str]: ...


def rehearsing(
    scenario: Scenario, knobs_of: Callable[[int], Mapping[str, Ways]], is_card: Callable[[Any], bool] = lambda _: False
) -> Rehearsing:
    """`knobs_of` a member are those keys of its tactics that could matter. Those that the user wrote are left out."""
    members = scenario.members

    def knobs() -> Iterator[Knob]:
        firsts = {(member.side, member.character): index for index, member in reversed(list(enumerate(members)))}
        for (side, character), index in sorted(firsts.items()):
            form: StatedTactics = scenario.characters[character].tactics
            stated, by_default = form.model_fields_set, form.based_on not in _UNSCHEMING and not is_card(form)
            if form.rehearse if "rehearse" in stated else scenario.rehearses and by_default:
                ways = knobs_of(index).items()
                yield from (Knob(side, character, key, each) for key, each in ways if each and key not in stated)

    who = [(member.side, member.character, member.name) for member in members]
    if not scenario.rehearsal or len(members) > limits.REHEARSING:
        return Rehearsing(who)
    return Rehearsing(who, tuple(knobs()), scenario.rehearsal.mixtures)


def targets(scenario: Scenario, member: int, *styles: str, by_name: bool = True) -> Ways:
    """These ways of choosing a target, and each kind of foe; none if there is never a choice."""
    side = scenario.members[member].side
    foes = [foe for foe in scenario.members if foe.side != side]
    company = [[foe for foe in foes if foe.encounter == number] for number in {foe.encounter for foe in foes}]
    mixed = (fight for fight in company if by_name and len({foe.character for foe in fight}) > 1)
    names = sorted({foe.character for fight in mixed for foe in fight} - set(TARGETING))
    is_alone = sum(ally.side == side for ally in scenario.members) == 1
    hunts = "go(es) for {} first" if is_alone else "gang(s) up on {}"
    ways: dict[Choice, Way] = {style: TARGETING[style] for style in styles}
    return ways | {name: Way(hunts, name) for name in names} if any(fight[1:] for fight in company) else {}


def aim_habit(target: str) -> str:
    """In the words of a plan, for one of the ways of choosing a target or for a name."""
    return TARGETING[target].says if target in TARGETING else f"go(es) for {target} first"
