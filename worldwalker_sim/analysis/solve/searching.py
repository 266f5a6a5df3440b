"""Better tactics for a fight too large to solve, found by racing candidates on the same dice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from numpy import ndarray

from worldwalker_sim.analysis import intervals
from worldwalker_sim.analysis.intervals import Interval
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
_HEATS, _TEAM_HEATS = ((0.1, 8), (0.3, 3), (1.0, 1)), ((0.4, 3), (1.0, 1))
"""For each heat of a race: its fights, as a share of the final figure's, and how many may go through.

A small run of a team fight takes nearly as long as a large one, so those have fewer, larger heats.
"""
_SURE = 0.995
_MOST_RACES = 3
_FEWEST, _MOST = 200, 50_000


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
    stated, *rivals = (
        Rival(name, _chance(won), _gain(best, won))
        for name, won in zip(["as stated", *(strategy.name for strategy in named)], others, strict=True)
    )
    return Answer(
        question.name,
        question.foe,
        question.both,
        menu or (),
        _chance(best),
        stated,
        Card(_lines(own), question.written(own), _chance(best)),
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


@dataclass(eq=False)
class _Entrant:
    changes: Changes
    key: str = ""
    """The knob in which it differs from the holder."""
    won: ndarray = field(default_factory=lambda: np.zeros(0, bool))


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
        if ours and (self._heat([held], opposed, ours, _TEAM_HEATS[0][0])[0]).mean() >= _SURE:
            self.was_sure = True
            return held
        combined: Changes = {}
        for _ in range(_MOST_RACES):
            holder = _Entrant(held)
            entries = [_Entrant({**held, k: v}, k) for k, values in knobs.items() for v in values if held.get(k) != v]
            entries += [_Entrant({**held, **combined})] if len(combined) > 1 else []
            winner = self._race(holder, list(entries), opposed, ours)
            if winner is holder:
                break
            held = winner.changes
            entries = [entry for entry in entries if entry.key and entry.key != winner.key]
            knobs, combined = _worth_another_try(entries, holder)
        return held

    def _race(self, holder: _Entrant, entries: list[_Entrant], opposed: Changes, ours: bool) -> _Entrant:
        for share, room in _HEATS if self.question.is_duel else _TEAM_HEATS:
            if not entries:
                return holder
            runners = [holder, *entries]
            for entry, won in zip(runners, self._heat([e.changes for e in runners], opposed, ours, share), strict=True):
                entry.won = np.concatenate([entry.won, won])
            entries.sort(key=lambda entry: -np.count_nonzero(entry.won))
            leader = max(holder, entries[0], key=lambda entry: np.count_nonzero(entry.won))
            distinct = {entry.won.tobytes(): entry for entry in reversed([holder, *entries])}
            close = [e for e in entries if distinct[e.won.tobytes()] is e and _gain(leader.won, e.won).low <= 0]
            entries = close[:room]
        return entries[0] if entries and _gain(entries[0].won, holder.won).low > 0 else holder

    def _heat(self, tactics: Sequence[Changes], opposed: Changes, ours: bool, share: float) -> list[ndarray]:
        """For each of the tactics, which of the same new fights it won."""
        start, fights = self._next_fight, int(np.clip(share * self.fights, _FEWEST, _MOST))
        self._next_fight += fights
        self.spent += fights * len(tactics)
        self.tried |= {repr((ours, changes)) for changes in tactics}
        played, side = self.played(tactics, opposed, ours, start, start + fights), self.question.side
        return [results == side if ours else (results != side) & (results >= 0) for results in played]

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


def _worth_another_try(entries: Sequence[_Entrant], holder: _Entrant) -> tuple[Mapping[str, Sequence[Any]], Changes]:
    """The values that changed something and were not plainly worse; and for each knob that helped, its best."""
    knobs: dict[str, list[Any]] = {}
    combined: dict[str, Any] = {}
    gains = [(_gain(entry.won, holder.won[: len(entry.won)]), entry) for entry in entries]
    for gain, entry in sorted(gains, key=lambda pair: pair[0].value):
        if gain.high > 0 and (entry.won != holder.won[: len(entry.won)]).any():
            knobs.setdefault(entry.key, []).append(entry.changes[entry.key])
        if gain.low > 0:
            combined[entry.key] = entry.changes[entry.key]
    return knobs, combined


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
