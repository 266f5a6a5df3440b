"""Better tactics for a fight too large to solve, found by racing candidates on the same dice."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy import ndarray

from worldwalker_sim.analysis import intervals
from worldwalker_sim.analysis.intervals import Interval, Z
from worldwalker_sim.analysis.racing import Heat, race
from worldwalker_sim.analysis.solve.answer import Answer, Card, Rival, Searched
from worldwalker_sim.analysis.solve.question import SolveQuestion
from worldwalker_sim.engine import progress
from worldwalker_sim.engine.batch import Rows
from worldwalker_sim.engine.chance import KeyedDice
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.grouping import group_key, grouped, play_together
from worldwalker_sim.engine.play import play
from worldwalker_sim.engine.pool import GameFactory
from worldwalker_sim.rulesets.contract.best_play import Changes

FIGHTS, TEAM_FIGHTS = 20_000, 2_500
SEARCH_FROM = 2**31
"""The search plays fights numbered from here. The odds reported come from those numbered from 0, which it never saw."""
_HEATS, _TEAM_HEATS = ((0.1, 200), (0.4, 8), (1.4, 3)), ((0.4, 200), (1.4, 3))
"""For each heat of a race: its fights with those before it, as a share of the final figure's, and its room.

A small run of a team fight takes nearly as long as a large one, so those have fewer, larger heats.
"""
_SURE = 0.995
_MOST_RACES = 3
_FEWEST, _MOST = 200, 70_000
_Scores = Callable[[Sequence[Changes], int], list[ndarray]]


def searched(question: SolveQuestion, why: str) -> Answer:
    search = _Search(question)
    foes: Changes = {}
    own = search.improved({}, foes, ours=True)
    if question.both:
        foes = search.improved(foes, own, ours=False)
        own = search.improved(own, foes, ours=True)

    menu, is_duel = question.chosen_menu, question.is_duel
    strategies = [] if search.was_sure else question.best_play.strategies(question.scenario)
    named = [each for each in strategies if (each.effect in menu if menu else each.promising or is_duel)]
    tried: list[Changes] = [own, {}, *({**own, **strategy.changes} for strategy in named)]
    best, *others = (results == question.side for results in search.played(tried, foes, True, 0, search.fights))
    if own and not foes:
        [best] = _results([question.as_saved(own)], question.effort.seed, 0, search.fights, question.pool.engine)
        best = best == question.side
    if not menu and best.sum() < others[0].sum():
        own, best = {}, others[0]
    stated, *rivals = (
        Rival(name, _chance(won), _gain(best, won))
        for name, won in zip(["as stated", *(strategy.name for strategy in named)], others, strict=True)
    )
    return Answer(
        question.scenario,
        question.name,
        question.foe,
        question.both,
        menu or (),
        _chance(best),
        stated,
        Card(_lines(own), question.written(own), _chance(best), besides=question.kept_from_rehearsal(own)),
        sorted(rivals, key=lambda rival: -rival.win.value),
        question.best_play.wounds if is_duel else (),
        _by_wounds(question, question.factory(own, foes)(), search.fights) if is_duel else (),
        fights=search.fights,
        search=Searched(len(search.tried), search.spent, _lines(foes), search.was_sure),
        why_searched=why,
        also_reached=question.also_reached(),
    )


def _lines(changes: Changes) -> list[tuple[str, str]]:
    def said(value: Any) -> Any:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return ", ".join(value) if isinstance(value, list) else value

    return [(key, said(value)) for key, value in changes.items()]


def _chance(won: ndarray) -> Interval:
    return intervals.wilson(int(won.sum()), len(won))


def _gain(won: ndarray, rival_won: ndarray) -> Interval:
    return intervals.paired(int((won & ~rival_won).sum()), int((rival_won & ~won).sum()), len(won))


class _Search:
    def __init__(self, question: SolveQuestion) -> None:
        self.question = question
        self.fights = question.fights(FIGHTS if question.is_duel else TEAM_FIGHTS)
        self.was_sure = False
        self.tried: set[str] = set()
        self.spent = 0
        self._next_fight = SEARCH_FROM
        self._done = self._planned = 0

    def improved(self, held: Changes, opposed: Changes, *, ours: bool) -> Changes:
        """Turn one knob at a time, for as long as that plainly helps. Later races try only what came close."""
        question = self.question
        members = question.members if ours else question.foes
        knobs = question.best_play.knobs(question.scenario, members, question.chosen_menu)
        if question.chosen_menu and not held:
            # The stated tactics may buy things that are off the menu.
            held = question.best_play.strategies(question.scenario)[0].changes
        if ours and self._scores(opposed, ours)([held], self._fights(_TEAM_HEATS[0][0]))[0].mean() >= _SURE:
            self.was_sure = True
            return held
        heats = [Heat(self._fights(share), room) for share, room in (_HEATS if question.is_duel else _TEAM_HEATS)]
        singles: list[Changes] = [{key: value} for key, values in knobs.items() for value in values]
        combined: Changes = {}
        for _ in range(_MOST_RACES):
            entrants = [each for each in (*singles, combined) if {**held, **each} != held]
            winner, standings = race({}, entrants, self._scores(opposed, ours, held), heats)
            if not winner:
                break
            held = {**held, **winner.entrant}
            others = [
                each for each in standings if len(each.entrant) == 1 and each.entrant.keys() != winner.entrant.keys()
            ]
            singles = [each.entrant for each in others if each.gain + Z * each.error > 0]
            combined = {key: value for each in others[::-1] if each.is_clear for key, value in each.entrant.items()}
        return held

    def _fights(self, share: float) -> int:
        return int(np.clip(share * self.fights, _FEWEST, _MOST))

    def _scores(self, opposed: Changes, ours: bool, held: Changes | None = None) -> _Scores:
        """On dice of their own: for each change to the tactics that are held, which fights it wins."""
        first, side, won = self._next_fight, self.question.side, dict[str, ndarray]()
        self._next_fight += _MOST

        def scores(changes: Sequence[Changes], fights: int) -> list[ndarray]:
            tactics = [{**(held or {}), **each} for each in changes]
            # All have played as many as the first, who is the holder.
            if (had := len(won.get(repr(tactics[0]), ()))) < fights:
                self.spent += (fights - had) * len(tactics)
                self.tried |= {repr((ours, each)) for each in tactics}
                played = self.played(tactics, opposed, ours, first + had, first + fights)
                for key, results in dict(zip(map(repr, tactics), played, strict=True)).items():
                    wins = results == side if ours else (results != side) & (results >= 0)
                    won[key] = np.concatenate([won.get(key, wins[:0]), wins])
            return [won[repr(each)] for each in tactics]

        return scores

    def played(self, tactics: Sequence[Changes], opposed: Changes, ours: bool, start: int, stop: int) -> list[ndarray]:
        """For each of the tactics, the result of every fight."""
        question = self.question
        pairs = {repr(each): (each, opposed) if ours else (opposed, each) for each in tactics}
        factories = {key: question.factory(*pair) for key, pair in pairs.items()}
        self._planned += len(factories) * (stop - start)
        results: dict[str, ndarray] = {}
        dice = question.effort.seed, start, stop
        groups = grouped({key: group_key(make(), *dice) for key, make in factories.items()}, question.pool.workers)
        tasks = (partial(_results, [factories[key] for key in each], *dice, question.pool.engine) for each in groups)
        for at, found in question.pool.run(tasks):
            results |= zip(groups[at], found, strict=True)
            self._done += len(found) * (stop - start)
            progress.report(self._done, self._planned)
        return [results[repr(changes)] for changes in tactics]


def _results(factories: Sequence[GameFactory], seed: int, start: int, stop: int, engine: str) -> list[ndarray]:
    return [kept.result for kept in play_together([factory() for factory in factories], seed, start, stop, engine)]


def _by_wounds(question: SolveQuestion, game: Game, fights: int) -> list[list[Interval]]:
    """One run in which the fights take turns at each pair of starting wounds."""
    openings, count = question.wounded_openings(game), len(question.best_play.wounds)

    def in_turn(rows: Rows) -> None:
        assert isinstance(rows.chance, KeyedDice)
        turn = rows.chance.numbers % len(openings)
        for place, opening in enumerate(openings):
            if these := rows.only(turn == place):
                opening(these)

    each = min(_MOST, max(_FEWEST, fights // 8))
    kept = play(game, question.effort.seed, 0, each * len(openings), keep=True, opening=in_turn).kept
    assert kept
    won = kept.result.reshape(each, count, count) == question.side
    return [[_chance(won[:, own, foes]) for foes in range(count)] for own in range(count)]
