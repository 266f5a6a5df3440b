"""A small table packed into a few vectors, so that many fights can look it up at once without reading memory."""

from typing import NamedTuple

import numpy as np
from numpy import ndarray


class Packed(NamedTuple):
    least: int
    """Taken off each value."""
    bits: int
    """For each value. It divides a word of 32."""
    vectors: list[tuple[int, list[int]]]
    """Each with the first index that it is for. It serves up to the next one's."""


def packed(table: ndarray, low: int, high: int, width: int) -> Packed:
    """The part from index `low` to `high`, in vectors of `width` words."""
    reached = table[low : high + 1].astype(np.int64)
    least = int(reached.min())
    bits = next(bits for bits in (1, 2, 4, 8, 16, 32) if int(reached.max()) - least < 1 << bits)
    each = width * 32 // bits
    first = low - low % each
    values = np.zeros(-(-(high + 1 - first) // each) * each, np.int64)
    values[low - first : high + 1 - first] = reached - least
    words = (values.reshape(-1, width, 32 // bits) << np.arange(0, 32, bits)).sum(axis=2).astype(np.int32).tolist()
    vectors = [(first + at * each, vector) for at, vector in enumerate(words) if not at or vector != words[at - 1]]
    return Packed(least, bits, vectors)
