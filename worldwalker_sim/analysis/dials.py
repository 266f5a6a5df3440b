"""Two things that a GM can do in the middle of a fight: one that eases it, and one that makes it harder."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from worldwalker_sim.analysis.deadliness import RATINGS, STALEMATE, Rating, rate, thresholds_of
from worldwalker_sim.analysis.duel import FIRST_LOOK, played, played_somehow
from worldwalker_sim.analysis.effort import Effort
from worldwalker_sim.analysis.outcome import Outcome
from worldwalker_sim.analysis.rehearsal import rehearsed
from worldwalker_sim.analysis.strength import strongest
from worldwalker_sim.engine import progress
from worldwalker_sim.engine.game import Member
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.tree import KeyPath

#: Dials are compared on so many fights, with dice that no result uses.
_FIGHTS_TO_COMPARE, _SEED = 2_000, -2
#: Of each way, how many are rehearsed before the best so far is taken.
_MOST_REHEARSED = 3


class FoeChange(NamedTuple):
    """Some foes leave or arrive as a round begins. In the first, they are simply gone or there."""

    who: Sequence[Member]
    round: int
    edits: dict[KeyPath, Any]


@dataclass(frozen=True)
class Dial:
    move: FoeChange
    outcome: Outcome
    rating: Rating


@dataclass(frozen=True)
class FightWithDials:
    outcome: Outcome
    rating: Rating
    #: None where the rules allow no such move.
    easier: Dial | None
    harder: Dial | None


def with_dials(scenario: Scenario, effort: Effort) -> FightWithDials:
    if not (effort.exact or effort.fights or effort.precision):
        effort = replace(effort, fights=FIRST_LOOK)
    outcome = played(rehearsed([scenario], effort.engine, effort.workers)[0], effort)
    rating = rate(outcome.measure, thresholds_of(scenario))
    # In a day, the fight in which the party is likeliest to be stopped.
    lost = outcome.tally.encounters.copy()
    lost[-1] -= outcome.tally.wins[0]
    number = len(lost) - 1 - int(lost[::-1].argmax())
    foes = [member for member in scenario.members if member.side and member.encounter == number]
    midway = max(2, min(outcome.rounds_within(0.5) // len(lost) // 2 + 1, 5))
    easier = _dial(outcome, rating, _departures(scenario, foes, midway), -1, effort)
    return FightWithDials(outcome, rating, easier, _dial(outcome, rating, _arrivals(scenario, foes, midway), 1, effort))


def _kinds(scenario: Scenario, foes: Sequence[Member]) -> list[list[Member]]:
    """The copies of each, without any whom the objective names unless there are no others."""
    named = {scenario.members[at].character for objective in scenario.objectives for at in objective.defeat}
    firsts = {(member.side, member.character): member for member in foes}.values()
    return [scenario.copies_of(each) for each in [each for each in firsts if each.character not in named] or firsts]


def _departures(scenario: Scenario, foes: Sequence[Member], midway: int) -> Iterator[FoeChange]:
    """The fewest and latest first. The only foe may flee, but it has to have come."""
    kinds = _kinds(scenario, foes)
    ways = [(copies, count) for copies in kinds for count in sorted({1, -(-len(copies) // 2), len(copies)})]
    rounds = sorted({midway, 2}, reverse=True)
    mid_fight = [(*way, round_) for way in ways for round_ in rounds]
    mid_fight.sort(key=lambda move: move[1] * (midway + 2 - move[2]) * (1 + (move[1] == len(foes))))
    from_the_start = [(*way, 1) for way in sorted(ways, key=lambda way: way[1]) if way[1] < len(foes)]
    for copies, count, round_ in [*mid_fight, *from_the_start]:
        staying, going = copies[:-count], copies[-count:]
        leaving = [replace(each, leaves=min(each.leaves or round_, round_)) for each in going if round_ > 1]
        yield FoeChange(going, round_, scenario.with_copies(copies[0], [*staying, *leaving]))


def _arrivals(scenario: Scenario, foes: Sequence[Member], midway: int) -> Iterator[FoeChange]:
    """More of the strongest of the rank and file, the fewest and latest first."""
    kinds = _kinds(scenario, foes)
    copies = scenario.copies_of(
        strongest(scenario, (each[0] for each in [each for each in kinds if each[1:]] or kinds))
    )
    counts = sorted({math.ceil(share * len(foes)) for share in (0.12, 0.3, 0.6, 1)} | {2})
    mid_fight = [(count, round_) for count in counts for round_ in sorted({midway, 2}, reverse=True)]
    for count, round_ in [*mid_fight, *((count, 1) for count in counts[-2:])]:
        more = [replace(copies[-1], arrives=round_, leaves=0, square=copies[-1].square if round_ > 1 else None)] * count
        yield FoeChange(more, round_, scenario.with_copies(copies[0], [*copies, *more]))


def _dial(outcome: Outcome, rating: Rating, moves: Iterable[FoeChange], way: int, effort: Effort) -> Dial | None:
    """The first move that takes the rating one step this way; failing that, the one that comes nearest to it.

    Moves are compared by the plans that the sides have, and only a promising one is rehearsed.
    """
    thresholds, start = thresholds_of(outcome.scenario), RATINGS.index(rating.danger)
    aim = min(max(start + way, 0), len(RATINGS) - 1)
    briefly = Effort(
        min(_FIGHTS_TO_COMPARE, effort.fights or FIRST_LOOK), None, False, _SEED, effort.workers, effort.engine
    )

    def has_moved(found: Rating) -> bool:
        return way * (RATINGS.index(found.danger) - aim) >= 0

    def miss(found: Rating) -> float:
        return (
            abs(found.gravity - aim - 0.5) + 2 * (not has_moved(found)) + 9 * (found.word == STALEMATE != rating.word)
        )

    def after_rehearsal(move: FoeChange, scenario: Scenario) -> Dial:
        theirs = played_somehow(rehearsed([scenario], effort.engine, effort.workers)[0], effort)
        return Dial(move, theirs, rate(theirs.measure, thresholds))

    looked: list[tuple[float, FoeChange, Scenario]] = []
    dials: list[Dial] = []
    for move, scenario in _legal(outcome.scenario, moves):
        with progress.watching(None):
            found = rate(played(scenario.following(outcome.scenario.rehearsal), briefly).measure, thresholds)
        looked.append((miss(found), move, scenario))
        progress.report(len(looked), None, "dials tried")
        if has_moved(found):
            dials.append(after_rehearsal(move, scenario))
            if has_moved(dials[-1].rating) or len(dials) == _MOST_REHEARSED:
                break
    if looked and not dials:
        dials.append(after_rehearsal(*min(looked, key=lambda each: each[0])[1:]))
    return min(dials, key=lambda dial: miss(dial.rating), default=None)


def _legal(scenario: Scenario, moves: Iterable[FoeChange]) -> Iterator[tuple[FoeChange, Scenario]]:
    for move in moves:
        with suppress(Refusal):
            scenario.ruleset.check(changed := scenario.changed(move.edits))
            yield move, changed
