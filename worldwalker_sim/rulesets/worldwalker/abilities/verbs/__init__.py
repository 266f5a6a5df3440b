"""The verbs of the rule language. Importing each file adds its verbs to `VERBS`."""

from . import adjustments, bursts, effects, marking, moves, special, states, strikes
from .verb import VERBS

__all__ = ["VERBS", "adjustments", "bursts", "effects", "marking", "moves", "special", "states", "strikes"]
