"""Do the 95% intervals hold the true value 95% of the time? Of 200 seeds, 181 to 198 do, 997 times in 1,000."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from balance_cases import EXPECTED, ONE_LEVEL, TERRA

from worldwalker_sim.analysis.balance import pricing
from worldwalker_sim.analysis.balance import runner as runners
from worldwalker_sim.analysis.balance.cells import Cell, Job, Record, work
from worldwalker_sim.analysis.balance.estimates import Sample, mean
from worldwalker_sim.analysis.balance.pairs import Combinations
from worldwalker_sim.analysis.balance.pricing import Trial, paired, price
from worldwalker_sim.analysis.balance.runner import Runner, chances
from worldwalker_sim.analysis.effort import Effort
from worldwalker_sim.engine.grouping import GroupKey
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.rulesets.worldwalker.model.ladder import LADDER

SEEDS = range(200)


@pytest.fixture(autouse=True)
def _nothing_is_prepared_again_for_each_seed(monkeypatch):
    """Jobs are done one by one here, so no game need be built to group them. The ladder does not depend on the dice."""
    monkeypatch.setattr(Job, "group_key", lambda _: GroupKey())
    monkeypatch.setattr(pricing, "_rung", cache(pricing._rung))


def assert_covered(intervals, truth):
    assert 181 <= sum(interval.low <= truth <= interval.high for interval in intervals) <= 198


def record(wins):
    bits = int.from_bytes(np.packbits(wins, bitorder="little").tobytes(), "little")
    return Record(len(wins), {"win": int(wins.sum())}, bits)


def test_wins_and_differences_of_real_fights(monkeypatch):
    # A small first look makes a run to a precision stop where its own fights tell it to.
    monkeypatch.setattr(runners, "_FIRST_LOOK", 1_000)
    fight, explorer = load(TERRA), EXPECTED["terra-incognita"]["win"]["Explorer"]
    mirror = fight.changed({"characters.Explorer": fight.data["characters"]["Brute"]})
    trial, whole = Trial.of("Explorer", [(mirror, fight)]), cache(lambda job: work([job])[0])

    def cut(job):
        """Each seed's fights are played once, because starting a run is what takes the time."""
        assert job.stop <= 6_000
        fights, wins = job.stop - job.start, whole(replace(job, start=0, stop=6_000)).wins >> job.start
        return Record(fights, {}, wins & (2**fights - 1))

    monkeypatch.setattr(runners, "work", lambda jobs: list(map(cut, jobs)))
    for effort in ({"fights": 500}, {"precision": 2}):
        wins, changes = [], []
        for seed in SEEDS:
            with Runner(Effort(**effort, seed=seed, workers=1), "none") as runner:
                won, changed = runner.settle([chances(trial.after[0]), trial.question])
            wins.append(won.chance(trial.after[0]))
            changes.append(changed.mixed(trial.change))
        assert_covered(wins, explorer)
        assert_covered(changes, explorer - 0.5)


@pytest.mark.parametrize("worth", [1.4, 0.02, -0.98])
def test_steps_allow_for_the_noise_in_the_ladder(worth, monkeypatch):
    """In these made-up fights each level is worth 10 points, and a Mace is worth so many levels."""

    def made_up(job):
        sheet = job.cell.scenario.data["characters"]["Recruit"]
        chance = 0.1 + 0.1 * LADDER.index(sheet.get("melee", "Fair")) + 0.1 * worth * (sheet["weapon"] == "Mace")
        shared = np.random.default_rng(job.seed).random(job.stop)
        own, is_own = np.random.default_rng([job.seed, round(1_000 * chance)]).random((2, job.stop))
        return record(np.where(is_own < 0.3, own, shared) < chance)

    monkeypatch.setattr(runners, "work", lambda jobs: list(map(made_up, jobs)))
    fight = load(ONE_LEVEL)
    trial, steps = Trial.of("Recruit", [(fight, fight.changed({"Recruit.weapon": "Mace"}))]), []
    for seed in SEEDS:
        with Runner(Effort(fights=10_000, seed=seed, workers=1), "none") as runner:
            steps.append(price(runner, [trial])[0].steps)
    assert_covered(steps, worth)


def test_a_pair_that_only_multiplies_the_odds_has_no_synergy():
    cells = [paired(load(ONE_LEVEL), "Veteran", luck) for luck in "abcd"]
    square, found = Combinations(*(mean([cell]) for cell in cells), ""), []
    for seed in SEEDS:
        luck = np.random.default_rng(seed).random(3_000)
        records = {cell: record(luck < odds / (1 + odds)) for cell, odds in zip(cells, (1, 2, 3, 6), strict=True)}
        found.append(square.synergy(Sample(records, 3_000)))
    assert_covered(found, 0)


def test_a_difference_never_seen_is_not_called_impossible():
    one, other = (Cell(load(ONE_LEVEL), paired=True, luck=luck) for luck in "ab")
    wins = record(np.arange(1_000) % 2 == 0)
    change = Sample({one: wins, other: wins}, 1_000).mixed({one: 1, other: -1})
    assert change.value == 0
    assert change.high == -change.low == pytest.approx(3 / 1_000, rel=0.1)
