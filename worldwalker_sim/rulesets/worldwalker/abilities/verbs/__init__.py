"""The verbs of the rule language. Importing each file adds its verbs to `VERBS`."""

from worldwalker_sim.rulesets.worldwalker.abilities.verbs import (
    adjustments,
    branches,
    marking,
    special,
    states,
    strikes,
)
from worldwalker_sim.rulesets.worldwalker.abilities.verbs.verb import VERBS

__all__ = ["VERBS", "adjustments", "branches", "marking", "special", "states", "strikes"]
