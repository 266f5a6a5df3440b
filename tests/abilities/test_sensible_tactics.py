"""A competent player's tactics must beat plain ones. `benchmarks/abilities.py` checks each ability in turn."""

import pytest

from worldwalker_sim.engine.play import play
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.rulesets.loading import load

FIGHTS = 600


@pytest.mark.parametrize("sample", data_file("worldwalker", "samples"))
def test_a_sample_character_beats_its_plain_twin(sample):
    twins = {tactics: {"based_on": sample, "tactics": tactics} for tactics in ("sensible", "plain")}
    sensible, plain = play(load({"characters": twins, "distance": 6}).game(), 0, 0, FIGHTS).wins
    # Between equals, the difference has a standard error of the square root of the number of fights.
    assert sensible - plain > 4 * FIGHTS**0.5
