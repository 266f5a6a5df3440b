"""Combat odds and balance for Worldwalker Fudge, Terra Incognita and Gods & Monsters.

What this module exports is the public API. Each name is loaded when first used, so that the program starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from worldwalker_sim.errors import Refusal
from worldwalker_sim.version import __version__ as __version__

if TYPE_CHECKING:
    from worldwalker_sim.api.audit import audit
    from worldwalker_sim.api.balance import check, compare, diff, optimize, sweep, tournament, tune
    from worldwalker_sim.api.estimates import estimates
    from worldwalker_sim.api.fights import duel, encounter, replay
    from worldwalker_sim.api.gm import build, handout
    from worldwalker_sim.api.lookups import built_in, show
    from worldwalker_sim.api.odds import odds, table
    from worldwalker_sim.api.reports import report as make_report
    from worldwalker_sim.api.result import Result
    from worldwalker_sim.api.solve import solve
    from worldwalker_sim.web.server import serve

__all__ = [
    "Refusal",
    "Result",
    "audit",
    "build",
    "built_in",
    "check",
    "compare",
    "diff",
    "duel",
    "encounter",
    "estimates",
    "handout",
    "make_report",
    "odds",
    "optimize",
    "replay",
    "serve",
    "show",
    "solve",
    "sweep",
    "table",
    "tournament",
    "tune",
]

_HOMES = {
    "api.fights": ("duel", "encounter", "replay"),
    "api.estimates": ("estimates",),
    "api.gm": ("build", "handout"),
    "api.odds": ("odds", "table"),
    "api.balance": ("compare", "sweep", "tournament", "tune", "optimize", "check", "diff"),
    "api.audit": ("audit",),
    "api.lookups": ("built_in", "show"),
    "api.solve": ("solve",),
    "api.result": ("Result",),
    "web.server": ("serve",),
}


def __getattr__(name: str) -> Any:
    # `report` is taken by the subpackage.
    if name == "make_report":
        return import_module("worldwalker_sim.api.reports").report
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"worldwalker_sim.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
