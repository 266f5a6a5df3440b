"""What a condition can ask."""

from worldwalker_sim.rulesets.worldwalker.abilities.facts.fact import Fact
from worldwalker_sim.rulesets.worldwalker.abilities.facts.happenings import OTHERS
from worldwalker_sim.rulesets.worldwalker.abilities.facts.people import PERSON, TRAITS
from worldwalker_sim.rulesets.worldwalker.abilities.facts.weapons import WEAPON

__all__ = ["OTHERS", "PERSON", "TRAITS", "WEAPON", "Fact"]
