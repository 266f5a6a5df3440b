import errno
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from balance_cases import BASELINE, GODS

import worldwalker_sim
from worldwalker_sim.analysis import store
from worldwalker_sim.analysis.balance import runner as runner
from worldwalker_sim.api.balance import compare, sweep, tournament
from worldwalker_sim.engine import entries


@pytest.fixture
def jobs(monkeypatch):
    """Every job that is really played."""
    done, work = [], runner.work
    monkeypatch.setattr(runner, "work", lambda group: done.extend(group) or work(group))
    return done


def run(folder, **flags):
    return sweep(GODS, "Orc.attack=0..3", **{"fights": 300, "workers": 1, "store": folder, **flags}).render("json")


def test_a_second_run_plays_nothing_and_says_the_same(tmp_path, jobs):
    def ranked():
        return compare("weapons", GODS, only="Knife", precision=3, workers=1, store=tmp_path).render("json")

    first = ranked()
    jobs.clear()
    assert (ranked(), jobs) == (first, [])


def test_an_interrupted_run_resumes(tmp_path, jobs, monkeypatch):
    whole, work = run("none"), runner.work
    jobs.clear()

    def interrupted(group):
        if len(jobs) == 3:
            raise KeyboardInterrupt
        return work(group)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(runner, "work", interrupted)
        run(tmp_path)
    assert run(tmp_path) == whole
    assert len(jobs) == 4


def test_damaged_entries_are_played_again(tmp_path, jobs):
    whole = run(tmp_path)
    cut, altered, swapped, sound = sorted(tmp_path.rglob("*.cell"))
    cut.write_bytes(cut.read_bytes()[:80])
    altered.write_bytes(altered.read_bytes().replace(b'"win": ', b'"win": 1'))
    shutil.copy(sound, swapped)
    jobs.clear()
    assert (run(tmp_path), len(jobs)) == (whole, 3)


def test_a_full_disk_costs_only_a_warning(tmp_path, monkeypatch):
    def full(path, data):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", full)
        result = sweep(GODS, "Orc.attack=0..3", fights=300, workers=1, store=tmp_path)
    assert any("no space left" in warning for warning in result.warnings)
    assert not [file for file in tmp_path.rglob("*") if file.is_file()]
    assert result["rows"] == sweep(GODS, "Orc.attack=0..3", fights=300, workers=1, store=tmp_path)["rows"]


def test_two_runs_share_a_store(tmp_path):
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(run, [tmp_path] * 2)) == [run("none")] * 2
    assert len([file for file in tmp_path.rglob("*") if file.is_file()]) == 4


@pytest.mark.parametrize(
    "flags",
    [
        {"seed": 1},
        {"fights": 51},
        {"set": {"Raider.evasion": "Fair"}},
        {"set": {"Raider.tactics.effects": "stun"}},
        {"set": {"Raider.start.wounds": ["Scratch"]}},
        {"set": {"Raider.count": 2}},
        {"set": {"distance": 2}},
        {"set": {"max_rounds": 3}},
        {"with_": {"changes": {"armor": {"Light Flexible": {"ddf": 3}}}}},
    ],
)
def test_any_other_input_misses_the_store(flags, tmp_path, jobs):
    for extra in ({}, flags):
        sweep(BASELINE, "Knight.melee=Good", **{"fights": 50, "workers": 1, "store": tmp_path, **extra})
    assert len(jobs) == 2


def test_other_rules_or_data_miss_the_store(tmp_path, jobs, monkeypatch):
    copy = tmp_path / "program"
    shutil.copytree(Path(worldwalker_sim.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__"))
    prints = [entries.fingerprint(copy)]
    for name in ("rulesets/worldwalker/data/gear.yaml", "rulesets/worldwalker/game.py", "engine/chance.py"):
        (copy / name).write_bytes((copy / name).read_bytes() + b"#")
        prints.append(entries.fingerprint(copy))
    for edition in prints:
        monkeypatch.setattr(store, "program", lambda edition=edition: edition)
        run(tmp_path / "store", fights=10)
    assert len(jobs) == 4 * len(prints)


def test_editing_one_build_replays_only_its_pairings(tmp_path, jobs):
    roster = {"ruleset": "terra-incognita", "characters": {name: {"weapon": "Saber"} for name in ("Ann", "Bob", "Cyd")}}
    for edits in ({}, {"Cyd.melee": "Good"}):
        tournament(roster, set=edits, fights=20, workers=1, store=tmp_path)
    assert len(jobs) == 3 + 2


def test_the_variable_names_the_store_and_stale_editions_go(tmp_path, monkeypatch):
    stale, recent, foreign = (tmp_path / name / "a.cell" for name in ("cells-1-numpy2", "cells-2-numpy2", "mine"))
    for file in (stale, recent, foreign):
        file.parent.mkdir()
        file.touch()
    for file in (stale, foreign):
        os.utime(file.parent, (0, 0))
    monkeypatch.setenv("WORLDWALKER_STORE", str(tmp_path))
    run(None, fights=10)
    assert [file.exists() for file in (stale, recent, foreign)] == [False, True, True]
    assert len(list(tmp_path.rglob("*.cell"))) == 2 + 4
