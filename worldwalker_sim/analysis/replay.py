"""Finding one fight among many, and telling it."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from worldwalker_sim.analysis.effort import MOST_FIGHTS, Effort
from worldwalker_sim.analysis.rehearsal import rehearsed
from worldwalker_sim.engine import progress
from worldwalker_sim.engine.game import FATES, Game
from worldwalker_sim.engine.grouping import play_together
from worldwalker_sim.engine.play import narrate, play
from worldwalker_sim.engine.pool import Pool, fight_cost, spans
from worldwalker_sim.engine.story import Story
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find, match, quoted
from worldwalker_sim.scenario.scalars import read_text, read_whole

PICKS = ("shortest", "median", "longest")
#: The fights searched by default: for a length, and at most for a death.
SEARCHED, SEARCHED_FOR_A_DEATH = 10_000, 100_000


@dataclass(frozen=True)
class Replay:
    scenario: Scenario
    game: Game
    seed: int
    number: int
    story: Story
    #: Each member's final level of harm, its fate, whether it ever dropped, and whether it is dead or dying.
    harm: list[str]
    fates: list[str]
    down: list[bool]
    dead: list[bool]
    #: How it was found, if not by its number: one of PICKS or "first", who dies in it, and among how many fights.
    pick: str = ""
    dies: str = ""
    searched: int = 0


def replay(
    scenario: Scenario, effort: Effort, fight: int | str | None = None, dies: str | None = None, by_steps: bool = False
) -> Replay:
    pick = "first" if fight is None else match(read_text(fight), PICKS)
    if pick is None or (fight is None and dies is None):
        if dies is not None:
            raise Refusal("--dies finds a fight, so it cannot go with a fight's number. Leave one of them out.")
        if effort.fights is not None:
            raise Refusal("--fights is how many fights to search. To tell fight N, give --fight N.")
        number = 0 if fight is None else _number(fight)
        return _told(rehearsed([scenario], effort.engine, effort.workers)[0], effort.seed, number, by_steps)
    victims: list[int] = []
    if dies is not None:
        names = dict.fromkeys(name for one in scenario.members for name in (one.name, one.character))
        dies = find(dies, names, "character")
        victims = [index for index, one in enumerate(scenario.members) if dies in (one.name, one.character)]
    searched = effort.fights or (SEARCHED_FOR_A_DEATH if pick == "first" else SEARCHED)
    [scenario] = rehearsed([scenario], effort.engine, effort.workers)
    with Pool(effort.workers, effort.engine) as pool:
        lengths = _search(pool, scenario, effort.seed, searched, victims, stop_early=pick == "first")
    if not lengths:
        raise Refusal(f"{dies} dies in none of the first {searched:,} fights. A larger --fights searches further.")
    told = _told(scenario, effort.seed, _picked(lengths, pick), by_steps)
    return replace(told, pick=pick, dies=dies or "", searched=searched)


def _number(fight: int | str) -> int:
    try:
        return read_whole(fight, 0, MOST_FIGHTS - 1)
    except Refusal:
        choices = f"a number from 0 to {MOST_FIGHTS - 1:,}, or shortest, median or longest"
        raise Refusal(f"--fight is {choices}, not {quoted(fight)}.") from None


def _told(scenario: Scenario, seed: int, number: int, by_steps: bool) -> Replay:
    tally = play(game := scenario.game(), seed, number, number + 1)
    harm = [game.harm_levels[level] for level in tally.harm.argmax(axis=1)]
    down, dead = (counts.astype(bool).tolist() for counts in (tally.down, tally.dead))
    fates = [FATES[fate] for fate in tally.fates.argmax(axis=1)]
    return Replay(scenario, game, seed, number, narrate(game, seed, number, by_steps), harm, fates, down, dead)


#: For each length in rounds, how many fights had it and the number of the first.
_Lengths = dict[int, tuple[int, int]]


def _search(pool: Pool, scenario: Scenario, seed: int, fights: int, victims: list[int], stop_early: bool) -> _Lengths:
    found: _Lengths = {}
    start = done = 0
    weight = fight_cost(scenario.game())
    while start < fights and not found:
        stop = min(fights, max(1_000, 10 * start)) if stop_early else fights
        ranges = spans(start, stop, pool.workers, weight)
        for index, lengths in pool.run(
            partial(_lengths, scenario, victims, seed, *span, pool.engine) for span in ranges
        ):
            for rounds, (count, first) in lengths.items():
                before, earliest = found.get(rounds, (0, first))
                found[rounds] = before + count, min(first, earliest)
            done += len(range(*ranges[index]))
            # A search that stops at the first find cannot say how long it will take.
            progress.report(done, None if stop_early else fights, "fights searched")
        start = stop
    return found


def _lengths(scenario: Scenario, victims: list[int], seed: int, start: int, stop: int, engine: str) -> _Lengths:
    [kept] = play_together([scenario.game()], seed, start, stop, engine)
    wanted = np.flatnonzero(kept.dead[victims].any(axis=0)) if victims else np.arange(len(kept.rounds))
    rounds, firsts, counts = np.unique(kept.rounds[wanted], return_index=True, return_counts=True)
    numbers = wanted[firsts] + start
    return dict(zip(rounds.tolist(), zip(counts.tolist(), numbers.tolist(), strict=True), strict=True))


def _picked(lengths: _Lengths, pick: str) -> int:
    counts, firsts = zip(*(lengths[rounds] for rounds in sorted(lengths)), strict=True)
    middle = int(np.searchsorted(np.cumsum(counts), sum(counts) / 2))
    return int({"first": min(firsts), "shortest": firsts[0], "median": firsts[middle], "longest": firsts[-1]}[pick])
