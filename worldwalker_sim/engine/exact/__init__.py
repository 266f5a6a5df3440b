"""Odds with no sampling error, found by running a game's own rule code down every path that chance could take."""

from worldwalker_sim.engine.exact.limits import MOST_STATES, Limits, TooLarge
from worldwalker_sim.engine.exact.odds import exact

__all__ = ["MOST_STATES", "Limits", "TooLarge", "exact"]
