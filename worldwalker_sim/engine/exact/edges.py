"""Collects weighted moves into a sparse matrix, adding up repeats as it goes so that memory stays small."""

from typing import Any, TypeAlias

import numpy as np
from numpy import ndarray

from worldwalker_sim.engine.exact.limits import Budget

Matrix: TypeAlias = Any
"""A scipy sparse array, which is imported only when it is needed."""

_ANY_WIDTH = 2**31 - 1
_MOST_LOOSE = 2**19


class Edges:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._loose: list[tuple[ndarray, ndarray, ndarray]] = []
        self._loose_count = 0
        self._block: Matrix | None = None
        self._blocks: list[Matrix] = []
        self._first = 0

    def add(self, sources: ndarray, targets: ndarray, weights: ndarray) -> None:
        if len(sources):
            self._loose.append((sources, targets, weights))
            self._loose_count += len(sources)
            if self._loose_count > _MOST_LOOSE:
                self._fold()

    def done_below(self, height: int) -> None:
        """Promise that no more moves will start from a source below this one."""
        if self._block is not None:
            self._seal(height)

    def matrix(self, height: int, width: int) -> Matrix:
        """Sources by targets."""
        from scipy import sparse

        self._seal(height)
        blocks, self._blocks = self._blocks, []
        whole = sparse.vstack(blocks, format="csr") if blocks[1:] else blocks[0]
        return sparse.csr_array((whole.data, whole.indices, whole.indptr), shape=(height, width))

    def _seal(self, height: int) -> None:
        from scipy import sparse

        self._fold()
        shape = (height - self._first, _ANY_WIDTH)
        block = sparse.csr_array(shape) if self._block is None else self._block
        block.resize(shape)
        self._blocks.append(block.copy())  # The copy lets go of the room that the repeats took.
        self._block, self._first = None, height

    def _fold(self) -> None:
        from scipy import sparse

        if not self._loose:
            return
        sources, targets, weights = map(np.concatenate, zip(*self._loose, strict=True))
        self._loose, self._loose_count = [], 0
        sources -= self._first
        earlier = self._block
        shape = (max(int(sources.max()) + 1, 0 if earlier is None else earlier.shape[0]), _ANY_WIDTH)
        self._block = sparse.csr_array((weights, (sources, targets)), shape=shape)
        # scipy 1.13.0 leaves the repeats, and adds such matrices with scratch space for every column: 40 GB here.
        self._block.sum_duplicates()
        if earlier is not None:
            earlier.resize(shape)
            self._block += earlier
        self._budget.store(12 * (self._block.nnz - (0 if earlier is None else earlier.nnz)))
