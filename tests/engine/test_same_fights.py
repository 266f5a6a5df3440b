"""A seed decides the fights. Batches, workers and telling one alone do not."""

import os
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from program import BASELINE, REFERENCE, brawl

from worldwalker_sim.engine import pool as pools
from worldwalker_sim.engine.batch import STALEMATE
from worldwalker_sim.engine.play import narrate, play
from worldwalker_sim.engine.pool import Pool, spans
from worldwalker_sim.engine.tally import Kept
from worldwalker_sim.errors import Refusal
from worldwalker_sim.report.writers.data import plain
from worldwalker_sim.rulesets.loading import load

SOURCES = {
    "plain": BASELINE,
    "abilities": ["Armored Fighter", "Unstoppable Berserker"],
    "team": brawl(tactics="sensible"),
    "terra": REFERENCE / "terra-incognita.yaml",
    "gods": REFERENCE / "gods-and-monsters.yaml",
}


def figures(tally):
    return plain({**vars(tally), "counts": {key: sums for key, sums in tally.counts.items() if sums.any()}})


def joined(first, second):
    pairs = zip(vars(first.kept).values(), vars(second.kept).values(), strict=True)
    return replace(first + second, kept=Kept(*(np.concatenate(pair, axis=-1) for pair in pairs)))


@pytest.mark.parametrize("name", SOURCES)
def test_batches_and_ranges_change_nothing(name):
    game = load(SOURCES[name]).game()
    whole = figures(play(game, 7, 0, 400, keep=True))
    assert figures(play(game, 7, 0, 400, keep=True, batch=176)) == whole
    assert figures(joined(play(game, 7, 0, 3, keep=True), play(game, 7, 3, 400, keep=True))) == whole
    assert figures(play(game, 8, 0, 400, keep=True)) != whole


@pytest.mark.parametrize("name", SOURCES)
def test_a_fight_told_alone_is_the_fight_in_the_batch(name):
    game = load(SOURCES[name]).game()
    kept = play(game, 3, 0, 300, keep=True).kept
    for number in range(0, 300, 30):
        story = narrate(game, 3, number)
        assert story.result == kept.result[number]
        assert story.result == STALEMATE or story.round == kept.rounds[number]


@pytest.fixture(scope="module")
def busy_pool():
    """A pool whose one worker is running, as it would be in a long run."""
    with Pool(2) as pool:
        give_up = time.monotonic() + 60
        while not pool.done_by_workers and time.monotonic() < give_up:
            pool.map([partial(time.sleep, 0.1)] * 20)
        yield pool


def test_workers_change_nothing(busy_pool, monkeypatch):
    scenario = load(BASELINE)
    monkeypatch.setattr(pools, "LARGEST_UNIT", 20_000)
    alone, before = figures(play(scenario.game(), 5, 0, 100_000)), busy_pool.done_by_workers
    for _ in range(50):
        assert figures(busy_pool.tally(scenario.game, 5, 0, 100_000)) == alone
        if busy_pool.done_by_workers > before:
            return
    pytest.fail("The worker never took a unit.")


def test_a_refusal_comes_back_as_it_is(busy_pool):
    with pytest.raises(Refusal, match="at least 1"):
        busy_pool.map([partial(time.sleep, 0.3), partial(Pool, 0)])


def test_a_short_run_starts_no_worker():
    with Pool(4) as pool:
        assert pool.map([os.getpid] * 50) == [os.getpid()] * 50


def test_a_script_needs_no_main_guard_and_survives_a_lost_worker(tmp_path):
    """Workers start afresh, as on Windows, where an unguarded script would run again in each."""
    (tmp_path / "script.py").write_text(
        "import os, time\n"
        "from worldwalker_sim.engine.pool import Pool\n"
        "print('once', flush=True)\n"
        "home = os.getpid()\n"
        "def task():\n"
        "    if os.getpid() != home:\n"
        "        open('lost', 'w').close()\n"
        "        os._exit(1)\n"
        "    time.sleep(0 if os.path.exists('lost') else 0.1)\n"
        "    return 1\n"
        "with Pool(2) as pool:\n"
        "    print(sum(pool.map([task] * 600)))\n"
    )
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.stdout.split(), done.stderr) == (["once", "600"], "")
    assert (tmp_path / "lost").exists()


@pytest.mark.parametrize(
    ("start", "stop", "ways"), [(0, 1, 8), (5, 1_000_000, 3), (0, 5_000_001, 1), (0, 4_000_000_000, 2)]
)
def test_spans_cover_every_fight_once(start, stop, ways):
    starts, stops = zip(*spans(start, stop, ways), strict=True)
    assert (start, *stops) == (*starts, stop)
    assert all(0 < last - first <= pools.LARGEST_UNIT for first, last in zip(starts, stops, strict=True))
