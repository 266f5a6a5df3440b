"""Odds with no sampling error, found by running a game's own rule code down every path that chance could take."""

from worldwalker_sim.engine.exact.limits import Limits, TooLarge
from worldwalker_sim.engine.exact.odds import exact

__all__ = ["Limits", "TooLarge", "exact"]
