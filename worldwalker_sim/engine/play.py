"""The order of play: begin, then round after round of the game's steps, dropping fights as they end."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np

from worldwalker_sim.engine import stalemates
from worldwalker_sim.engine.batch import LINEUP, OPEN, RESULT, STALEMATE, Batch, Column, Rows
from worldwalker_sim.engine.chance import KeyedDice, keys_of
from worldwalker_sim.engine.game import Game, Step
from worldwalker_sim.engine.story import Snapshot, Story
from worldwalker_sim.engine.tables import Table
from worldwalker_sim.engine.tally import Kept, Tally, while_open
from worldwalker_sim.engine.values import Values, one, times, varies

BATCH = 2**18
_MOST_CELLS = 2**21
"""Combatants times fights in a batch, which bounds memory for crowds."""
_TOO_FEW_TO_SORT = 20_000


def play(
    game: Game, seed: int, start: int, stop: int, keep: bool = False, batch: int = BATCH, opening: Step | None = None
) -> Tally:
    """Play fights `start` to `stop - 1`. With `keep`, the tally also has a line for each, line-up by line-up.

    An `opening` alters the fights before they begin.
    """
    length, batch = stop - start, _held(game, batch)
    each, lineups = max(1, batch // game.lineups), np.arange(game.lineups)[:, None] * length
    batches = ((lineups + np.arange(first, min(first + each, length))).ravel() for first in range(0, length, each))
    run = _Run(game, start, stop, Kept.empty(game, length * game.lineups) if keep else None)
    return run.played(seed, batches, batch, opening)


def play_some(game: Game, seed: int, start: int, places: np.ndarray, kept: Kept | None) -> Tally:
    """Of a run of one line-up that begins at `start`, only the fights at these places."""
    batch = _held(game, BATCH)
    return _Run(game, start, start, kept).played(seed, np.array_split(places, -(-len(places) // batch)), batch)


def play_numbered(game: Game, seed: int, numbers: np.ndarray, places: np.ndarray, kept: Kept, opening: Step) -> None:
    """Fill these places of `kept` with the fights that have their numbers. The `opening` knows each by its place.

    One that lasts until it would be tried for a stalemate is taken to be one.
    """

    def with_its_dice(rows: Rows) -> None:
        _dice(rows.fights).keys = keys_of(seed, numbers[_dice(rows.fights).numbers])
        opening(rows)

    batch, run = _held(game, BATCH), _Run(game, 0, 0, kept)
    run.last_round = stalemates.first_trial(game) or game.max_rounds
    run.played(seed, np.array_split(places, -(-len(places) // batch)), batch, with_its_dice)


def _held(game: Game, batch: int) -> int:
    return min(batch, _MOST_CELLS // len(game.members))


def narrate(game: Game, seed: int, number: int, by_steps: bool = False) -> Story:
    """Play one fight alone, just as it goes in any run with this seed, and tell it."""
    story = Story([member.name for member in game.members])
    fights = _new_batch(game, seed, number, 1, np.zeros(1, int))
    fights.story = story
    rows = fights.rows()

    def note_states() -> None:
        ending = game.ending(rows)
        story.states[story.round] = list(zip(map(one, ending.harm), map(one, game.fates(rows)), strict=True))
        note_snapshot()

    def note_snapshot() -> None:
        if by_steps and len(story.lines) > (story.snapshots[-1].lines if story.snapshots else -1):
            ending = game.ending(rows)
            present = (at for at, member in enumerate(game.members) if member.is_in(one(ending.encounter)))
            states = {at: (one(ending.harm[at]), one(ending.fate[at])) for at in present}
            story.snapshots.append(Snapshot(len(story.lines), game.board(rows) or {}, game.drawn_map(rows), states))

    game.begin(rows)
    note_states()
    story.before_a_step = note_snapshot
    while rows.open() and story.round < game.max_rounds:
        story.round += 1
        if board := game.board(rows):
            story.boards[story.round] = board
        if drawn := game.drawn_map(rows):
            story.maps[story.round] = drawn
        play_round(game, fights, story.round)
        note_states()
    story.result = STALEMATE if rows.open() else one(rows.get(RESULT))
    return story


def before_the_fight(game: Game) -> Rows:
    """One fight as its sheets have it, before anything is rolled."""
    return _new_batch(game, 0, 0, 1, np.zeros(1, int)).rows()


def play_round(game: Game, fights: Batch, round_: int) -> None:
    if isinstance(fights.chance, KeyedDice):
        fights.chance.start_round(round_)
    game.play_round(fights.rows())
    if isinstance(fights.chance, KeyedDice):
        stalemates.call_off(game, fights, round_)


def _new_batch(game: Game, seed: int, start: int, length: int, places: np.ndarray) -> Batch:
    if game.others:
        lineups, places = np.divmod(places, length)
        return _batch_of_lineups(game, seed, (places + start).astype(np.uint32), lineups)
    dice = KeyedDice([member.roller for member in game.members], seed, (places + start).astype(np.uint32))
    return Batch(game.columns, len(places), dice)


def _batch_of_lineups(game: Game, seed: int, numbers: np.ndarray, lineups: np.ndarray) -> Batch:
    """Each fight has the dice and the start that it would have alone."""
    rollers = [member.roller for place in zip(game.members, *game.others, strict=True) for member in place]
    names = list(dict.fromkeys(rollers))
    whose = Table(map(names.index, rollers), game.lineups)
    dice = KeyedDice(names, seed, numbers, rollers=whose)
    rows = Batch({**game.columns, LINEUP: Column([0])}, len(numbers), dice).rows()
    rows.set(LINEUP, lineups)
    for name in game.columns:
        for index in range(len(game.members)) if game.columns[name].starts.lineups > 1 else ():
            rows.who(index).reset(name)
    return rows.fights


def _dice(fights: Batch) -> KeyedDice:
    assert isinstance(fights.chance, KeyedDice)
    return fights.chance


def _only(fights: Batch, at: np.ndarray) -> Batch:
    return fights.keep(at, _dice(fights).keep(at))


def _joined(parts: list[Batch]) -> Batch:
    return Batch.joined(parts, KeyedDice.joined(list(map(_dice, parts)))) if parts[1:] else parts[0]


class _Run:
    """A round costs much the same for ten fights as for a thousand, so fights wait for those of later batches."""

    def __init__(self, game: Game, start: int, stop: int, kept: Kept | None) -> None:
        self.game, self.start, self.length, self.last_round = game, start, stop - start, game.max_rounds
        self.tally = Tally.empty(game)
        self.tally.kept = kept
        self.waiting: defaultdict[int, defaultdict[int, list[Batch]]] = defaultdict(lambda: defaultdict(list))
        """By rounds played, and by sort."""

    def played(self, seed: int, batches: Iterable[np.ndarray], batch: int, opening: Step | None = None) -> Tally:
        game = self.game
        for places in batches:
            fights = _new_batch(game, seed, self.start, self.length, places)
            fights.counts = self.tally.counts
            if not self.tally.kept:
                _dice(fights).numbers = np.empty(0, np.uint32)
            if opening:
                opening(fights.rows())
            game.begin(fights.rows())
            for sort, alike in self.sorted(self.drop_ended(fights, 0)).items():
                self.advance(alike, sort, few=batch // (2 if game.has_slow_rounds else 24), enough=batch // 2)
        self.finish_waiting()
        return self.tally.tidied()

    def sorted(self, fights: Batch) -> dict[int, Batch]:
        sorting: Values = self.game.sorting(fights.rows()) if fights.size else 0
        if not varies(sorting):
            return {sorting: fights}
        sorts = range(int(sorting.min()), int(sorting.max()) + 1)
        return {sort: _only(fights, (sorting == sort).nonzero()[0]) for sort in sorts}

    def advance(self, fights: Batch, sort: int, few: int, enough: int) -> None:
        """Play until few are left. They wait, unless there are enough with those of their sort at the same round."""
        for round_ in count():
            if fights.size <= few:
                parts = self.waiting[round_][sort]
                parts += [fights] if fights.size else []
                if sum(part.size for part in parts) <= enough:
                    return
                fights = _joined(self.waiting[round_].pop(sort))
            fights = self.round(fights, round_ + 1)

    def finish_waiting(self) -> None:
        while self.waiting:
            round_ = min(self.waiting)
            groups = {sort: parts for sort, parts in self.waiting.pop(round_).items() if parts}
            everyone = [part for parts in groups.values() for part in parts]
            if everyone and sum(part.size for part in everyone) < _TOO_FEW_TO_SORT:
                groups = {0: everyone}
            for sort, parts in groups.items():
                if (fights := self.round(_joined(parts), round_ + 1)).size:
                    self.waiting[round_ + 1][sort].append(fights)

    def round(self, fights: Batch, round_: int) -> Batch:
        play_round(self.game, fights, round_)
        fights = self.drop_ended(fights, round_)
        for name, member, at, mask in while_open(self.game, fights.rows(), round_) if fights.size else ():
            self.tally.line(name, member)[at] += np.count_nonzero(mask) if varies(mask) else mask * fights.size
        return fights

    def drop_ended(self, fights: Batch, round_: int) -> Batch:
        going: Values = fights.rows().get(RESULT) == OPEN if round_ < self.last_round else False
        ended = fights.rows().only(~going if varies(going) else not going)
        if not ended:
            return fights
        at = ended.cut(_dice(fights).numbers).astype(np.intp) - self.start if self.tally.kept else None
        if at is not None and self.game.others:
            at += times(ended.get(LINEUP), self.length)
        self.tally.record(self.game, ended, round_, at=at)
        return _only(fights, going.nonzero()[0] if varies(going) else np.empty(0, np.intp))
