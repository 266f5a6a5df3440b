"""The distinct things that a roll can give in each row, with their chances."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from worldwalker_sim.dice.die import Die
from worldwalker_sim.engine.batch import Throw
from worldwalker_sim.engine.values import Values, number, varies

_MOST_COMBINATIONS = 1000
_WIDEST_SPAN = 64


class Outcomes(NamedTuple):
    """A line for each outcome of each row, in order of row."""

    row: ndarray
    chance: ndarray
    faces: Sequence[ndarray]
    """For each die thrown."""


@lru_cache(maxsize=1024)
def _distinct(die: Die) -> tuple[ndarray, ndarray]:
    """Faces and their chances, as faces by variants. A variant with fewer faces repeats one, with no chance."""
    found = [np.unique(faces, return_counts=True) for faces in die.faces]
    faces = np.repeat(die.faces[None, :, 0], max(len(values) for values, _ in found), axis=0)
    chances = np.zeros(faces.shape)
    for variant, (values, counts) in enumerate(found):
        faces[: len(values), variant], chances[: len(values), variant] = values, counts / die.sides
    return faces, chances


def _variants(throw: Throw) -> ndarray:
    variant = number(throw.variant)
    return variant if varies(variant) else np.full(throw.who.rows.size, variant, np.int16)


def of_die(throw: Throw, among: ndarray) -> Outcomes:
    """For the rows at these positions."""
    faces, chances = _distinct(throw.die)
    variants = _variants(throw).take(among)
    row, face = (chances.T > 0).take(variants, axis=0).nonzero()
    cell = face * faces.shape[1] + variants.take(row)
    return Outcomes(row, chances.take(cell), [faces.take(cell)])


def of_pick(count: Values, among: ndarray) -> Outcomes:
    counts = np.maximum(count.take(among) if varies(count) else np.full(len(among), count), 1)
    row, picked = (np.arange(counts.max()) < counts[:, None]).nonzero()
    return Outcomes(row, 1 / counts.take(row), [picked])


def can_combine(throws: Sequence[Throw]) -> bool:
    """Whether there are few enough combinations of faces to try each of them in every row."""
    return math.prod(len(_distinct(throw.die)[0]) for throw in throws) <= _MOST_COMBINATIONS


def of_dice(throws: Sequence[Throw], matters: Callable[..., Values], among: ndarray) -> Outcomes:
    """One outcome for each value of `matters`, with some faces that give it."""
    tables = [_distinct(throw.die) for throw in throws]
    combinations = np.indices([len(faces) for faces, _ in tables]).reshape(len(tables), -1)
    shown, chance = [], np.ones(1)
    for throw, (faces, chances), face in zip(throws, tables, combinations, strict=True):
        variants = _variants(throw)
        shown.append(faces[face].take(variants, axis=1))
        chance = chance * chances[face].take(variants.take(among) if varies(throw.variant) else variants[:1], axis=1)
    values = np.broadcast_to(matters(*shown), shown[0].shape).take(among, axis=1).astype(np.intp)
    values -= values.min()
    if values.max() >= _WIDEST_SPAN:
        values = np.unique(values, return_inverse=True)[1].reshape(values.shape)
    span = int(values.max()) + 1
    values += np.arange(len(among)) * span
    totals = np.bincount(values.ravel(), np.broadcast_to(chance, values.shape).ravel())
    example = np.empty(len(totals), np.int32)
    example[values] = np.arange(len(values), dtype=np.int32)[:, None]
    cell = (totals > 0).nonzero()[0]
    row = cell // span
    where = example.take(cell) * shown[0].shape[1] + among.take(row)
    return Outcomes(row, totals.take(cell), [faces.take(where) for faces in shown])
