"""What a program needs in order to answer for a long time on someone else's behalf, within one folder."""

from importlib import import_module

from worldwalker_sim.analysis.effort import read_flag
from worldwalker_sim.engine import engines, memory
from worldwalker_sim.engine.progress import watching
from worldwalker_sim.report.files import write_whole
from worldwalker_sim.rulesets import NAMES
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.scenario.file_access import Access, inside, limited_to
from worldwalker_sim.scenario.limits import FILE_BYTES
from worldwalker_sim.scenario.scalars import read_whole
from worldwalker_sim.scenario.text_files import decode, normalise, read_bytes, within_limit, without_controls

__all__ = [
    "FILE_BYTES",
    "Access",
    "decode",
    "inside",
    "limited_to",
    "normalise",
    "read_bytes",
    "read_flag",
    "read_whole",
    "warm_up",
    "watching",
    "within_limit",
    "without_controls",
    "write_whole",
]
_SLOW_TO_LOAD = ("chardet", "loky", "scipy.optimize", "scipy.sparse.csgraph", "worldwalker_sim.report.pages.encounter")


def warm_up() -> None:
    """Load now what a first answer would otherwise wait for."""
    memory.keep_when_freed()
    memory.collect_seldom()
    for module in _SLOW_TO_LOAD:
        import_module(module)
    decode("é".encode(), "")
    for name in NAMES:
        foe = load(ruleset=name, needs_sides=False).ruleset.stand_ins[0]
        engines.has_program(load([foe, foe], ruleset=name).game())
