"""Which engine plays: numpy, or the same rules compiled. They give the same results, so it is only a matter of time."""

import logging
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from importlib import import_module

from worldwalker_sim.engine.batch import MOST_SHEETS
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.symbols import Uncompilable
from worldwalker_sim.engine.tally import Tally

AUTO, NUMPY, COMPILED = ENGINES = ("auto", "numpy", "compiled")
#: In seconds: loading LLVM and looking in the cache; and the looking alone.
_TO_LOAD, _TO_LOOK = 0.1, 0.01
#: `auto` stops tracing a game that turns out to have more than its run could repay.
_OPERATIONS_A_SECOND = 60_000
_log = logging.getLogger(__name__)
_left_to_numpy: defaultdict[Hashable, float] = defaultdict(float)
"""The seconds that compiling would have saved so far, for each sort of game. Many short runs add up to a long one."""


@cache
def can_compile() -> bool:
    try:
        import_module("llvmlite.binding")
    except (ImportError, OSError):
        return False
    return True


def play_compiled(
    games: Sequence[Game],
    seed: int,
    start: int,
    stop: int,
    engine: str,
    *,
    keep: bool = False,
    threads: Callable[[], int] = lambda: 1,
    report: Callable[[float], None] = lambda _: None,
) -> list[Tally] | None:
    """A tally of these fights for each game; or None if numpy is to play them."""
    if engine == NUMPY:
        return None
    costs, grouped = games[0].costs(), in_groups(games)
    saved = sum(costs.with_numpy((stop - start) * len(group)) for group in grouped)
    saved -= costs.each_fight * (stop - start) * len(games) / costs.gain
    _left_to_numpy[costs] += max(saved, 0)
    is_loaded = can_compile.cache_info().currsize > 0
    if engine == AUTO and (saved < _TO_LOOK or _left_to_numpy[costs] < (_TO_LOOK if is_loaded else _TO_LOAD)):
        return None
    if not can_compile():
        return None
    from worldwalker_sim.engine.compiled import playing, programs

    groups = [playing.Lineups([games[at] for at in group]) for group in grouped]
    missing, most = sum(not group.program for group in groups), programs.MOST_OPERATIONS
    if engine == AUTO and missing:
        if _left_to_numpy[costs] < missing * costs.compiling:
            return None
        most = min(most, int(_left_to_numpy[costs] / missing * _OPERATIONS_A_SECOND))
    _left_to_numpy[costs] = 0
    try:
        tallies = playing.play(groups, (seed, start, stop), keep, threads(), report, most)
    except Uncompilable as cause:
        _log.info("numpy plays this, as it cannot be compiled: %s", cause)
        return None
    places = [at for group in grouped for at in group]
    return [tallies[places.index(at)] for at in range(len(games))]


def has_program(game: Game) -> bool:
    """Whether one that serves for it is compiled already."""
    if not can_compile():
        return False
    from worldwalker_sim.engine.compiled import playing

    return bool(playing.Lineups([game]).program)


def in_groups(games: Sequence[Game]) -> list[list[int]]:
    """The places of those that can be line-ups of one game."""
    if len(games) == 1:
        return [[0]]
    alike = defaultdict(list)
    for at, game in enumerate(games):
        alike[at if (key := game.batch_key()) is None else key].append(at)
    room = MOST_SHEETS // len(games[0].members)
    return [group[first : first + room] for group in alike.values() for first in range(0, len(group), room)]
