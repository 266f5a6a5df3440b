import numpy as np

from worldwalker_sim.engine.exact.edges import Edges
from worldwalker_sim.engine.exact.limits import Budget, Limits


def test_repeated_moves_are_stored_once():
    edges = Edges(Budget(Limits()))
    edges.add(np.array([0, 0, 0, 1]), np.array([2, 1, 2, 0]), np.array([0.25, 0.5, 0.25, 1.0]))
    moves = edges.matrix(2, 3)
    assert moves.nnz == 3
    assert moves.toarray().tolist() == [[0, 0.5, 0.5], [1, 0, 0]]
