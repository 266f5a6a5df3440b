"""The source of chance that enumerates.

Each row follows a script of results. Past its end the row takes the first outcome of every roll, and the other
outcomes become the scripts of new rows. Running those in turn visits every path through a step exactly once.
"""

from __future__ import annotations

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy import ndarray

from worldwalker_sim.dice.die import Die
from worldwalker_sim.engine.batch import Chance, Rows, Throw, Who
from worldwalker_sim.engine.exact import outcomes
from worldwalker_sim.engine.exact.decisions import DecisionLog
from worldwalker_sim.engine.exact.limits import UnlistableRoll
from worldwalker_sim.engine.exact.outcomes import Outcomes
from worldwalker_sim.engine.values import Values


@dataclass
class Paths:
    """Paths through a step that are yet to be run. The last axis of every array is the path."""

    state: ndarray
    """Which of the batch's states it starts from."""
    source: ndarray
    """The number of that state; or, once a decision is made, `~` the number of the option taken."""
    weight: ndarray
    """Its chance, given the source."""
    length: ndarray
    script: ndarray
    """Each entry is a result in its low 16 bits, and a mark of the roll's purpose above them."""

    @staticmethod
    def from_states(at: ndarray, first: int) -> Paths:
        size = len(at)
        source = (at + first).astype(np.int32)
        return Paths(at, source, np.ones(size), np.zeros(size, np.intp), np.zeros((0, size), np.int32))

    def __len__(self) -> int:
        return len(self.state)

    def part(self, start: int, stop: int) -> Paths:
        return Paths(*(array[..., start:stop] for array in vars(self).values()))


@dataclass
class _Fork:
    """The outcomes that some rows did not take at one roll."""

    row: ndarray
    source: ndarray
    weight: ndarray
    position: ndarray
    faces: Sequence[ndarray]


class Branching(Chance):
    def __init__(self, combatants: int, paths: Paths, log: DecisionLog) -> None:
        super().__init__(combatants)
        self.source, self.weight = paths.source.copy(), paths.weight.copy()
        self._state, self._length, self._script = paths.state, paths.length, np.array(paths.script, order="C")
        self._position = np.zeros(len(paths), np.intp)
        self._forks: list[_Fork] = []
        self._log = log

    def roll(self, who: Who, purpose: str, die: Die, variant: Values = 0) -> Values:
        throw = Throw(who, purpose, die, variant)
        (face,) = self._follow(who.rows, purpose, 1, lambda among: outcomes.of_die(throw, among))
        return face.astype(die.faces.dtype)

    def pick(self, who: Who, purpose: str, count: Values) -> Values:
        return self._follow(who.rows, purpose, 1, lambda among: outcomes.of_pick(count, among))[0].astype(np.int8)

    def roll_together(self, throws: Sequence[Throw], matters: Callable[..., Values]) -> list[Values]:
        if not outcomes.can_combine(throws):
            return super().roll_together(throws, matters)
        who, purpose = throws[0][:2]
        faces = self._follow(who.rows, purpose, len(throws), lambda among: outcomes.of_dice(throws, matters, among))
        return [face.astype(throw.die.faces.dtype) for face, throw in zip(faces, throws, strict=True)]

    def line_up(self, several: Sequence[Who], matters: bool) -> list[Values]:
        return super().line_up(several, matters) if matters else list(range(len(several)))

    def decide(self, who: Who, allowed: Callable[[], ndarray], facts: Callable[[], Mapping[str, Values]]) -> Values:
        """The option that `who` takes in each row. `allowed` gives a mask of rows by options, with one in every row.

        `facts` gives what should be remembered of the moment. Neither is called for rows that are only retracing.
        """

        def options(among: ndarray) -> Outcomes:
            row, option = allowed().take(among, axis=0).nonzero()
            return Outcomes(row, np.ones(len(row)), [option])

        def become_sources(at: ndarray, among: ndarray, found: Outcomes) -> ndarray:
            reached = self.source.take(at), self.weight.take(at)
            self.weight[at] = 1
            return ~self._log.add(*reached, who.index, facts(), among, found.row, found.faces[0])

        return self._follow(who.rows, "decision", 1, options, become_sources)[0]

    def _follow(
        self,
        rows: Rows,
        purpose: str,
        width: int,
        listed: Callable[[ndarray], Outcomes],
        sources: Callable[[ndarray, ndarray, Outcomes], ndarray] | None = None,
    ) -> list[ndarray]:
        """The next `width` results of each row's script, after lengthening the scripts that have run out."""
        if not rows.size:
            return [np.zeros(0, np.int16)] * width
        size, mark = len(self._position), zlib.crc32(purpose.encode()) & 0x7FFF
        everywhere = np.arange(size) if rows.at is None else rows.at
        position = self._position.take(everywhere)
        among = (position >= self._length.take(everywhere)).nonzero()[0]
        if len(among):
            at, found = everywhere.take(among), listed(among)
            source = sources(at, among, found) if sources else self.source.take(at).take(found.row)
            marked = [face.astype(np.int32) & 0xFFFF | mark << 16 for face in found.faces]
            self._fork(at, position.take(among), found._replace(faces=marked), source)
        self._position[everywhere] = position + width
        cell = position * size + everywhere
        entries = [self._script[die:].take(cell) for die in range(width)]
        if (entries[0] >> 16 != mark).any():
            raise UnlistableRoll
        return [entry.astype(np.int16) for entry in entries]

    def _fork(self, at: ndarray, position: ndarray, found: Outcomes, source: ndarray) -> None:
        missing = int(position.max()) + len(found.faces) - len(self._script)
        if missing > 0:
            self._script = np.concatenate([self._script, np.zeros((missing, len(self._position)), np.int32)])
        later = np.zeros(len(found.row), bool)
        later[1:] = found.row[1:] == found.row[:-1]
        first, rest = (~later).nonzero()[0], later.nonzero()[0]
        weight = self.weight.take(at).take(found.row) * found.chance
        if len(rest):
            row = found.row.take(rest)
            faces = [face.take(rest) for face in found.faces]
            self._forks.append(_Fork(at.take(row), source.take(rest), weight.take(rest), position.take(row), faces))
        self.source[at], self.weight[at] = source.take(first), weight.take(first)
        for die, face in enumerate(found.faces):
            self._script[position + die, at] = face.take(first)

    def untaken(self) -> Paths | None:
        """The paths that branch off those just run."""
        if (self._position < self._length).any():
            raise UnlistableRoll
        forks = self._forks
        if not forks:
            return None
        row = np.concatenate([fork.row for fork in forks])
        script, start = self._script.take(row, axis=1), 0
        for fork in forks:
            cell = fork.position * len(row) + np.arange(start, start + len(fork.row))
            for die, face in enumerate(fork.faces):
                script[die:].reshape(-1)[cell] = face
            start += len(fork.row)
        return Paths(
            self._state.take(row),
            np.concatenate([fork.source for fork in forks]),
            np.concatenate([fork.weight for fork in forks]),
            np.concatenate([fork.position + len(fork.faces) for fork in forks]),
            script,
        )
