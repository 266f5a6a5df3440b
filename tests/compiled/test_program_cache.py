"""What is compiled again, and what is never run."""

import os
import random
import subprocess
from copy import deepcopy

import pytest
from both_engines import compared, made
from program import BASELINE, PROGRAM, brawl
from random_scenarios import GAMES, LEVELS, scenario

import worldwalker_sim as ww
from worldwalker_sim.engine import entries
from worldwalker_sim.engine.compiled import cache
from worldwalker_sim.engine.compiled.programs import Programs
from worldwalker_sim.engine.compiled.tiers import TAILORED
from worldwalker_sim.rulesets.loading import load

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")


def duel(source=BASELINE, engine="compiled", **flags):
    return ww.duel(source, fights=300, engine=engine, **flags).render("json")


@pytest.mark.parametrize(
    ("source", "changes"),
    [
        ("ambush", [{"Goblin.melee": "Great"}, {"Sly Thief.evasion": "Poor"}, {"Armored Fighter.ddf": 5}]),
        ("duel", [{"Knight.durability": "Superhuman"}, {"Raider.scale": 1}, {"Knight.willpower": "Superb"}]),
        ("terra-incognita-duel", [{"Explorer.melee": "Poor"}, {"Brute.vigor": "Superb"}]),
        ("gods-and-monsters-duel", [{"Guard.attack": 7}, {"Guard.defense": 1}, {"Bugbear.survival": 27}]),
    ],
    ids=["ambush", "duel", "terra", "gods"],
)
def test_another_number_on_a_sheet_compiles_nothing(work, source, changes, brief_rehearsals):
    short = {"with_": {"max_rounds": 3}}
    seen = {duel(source, **short)}
    assert work.compiled == 1
    for change in changes:
        work.restart()
        seen.add(answer := duel(source, set=change, **short))
        assert (work.compiled, answer) == (0, duel(source, "numpy", set=change, **short)), change
    assert len(seen) == 1 + len(changes)


def test_nor_does_the_next_cell_of_a_sweep(work):
    def sweep(levels, engine="compiled"):
        vary = {"Knight.melee": levels, "Raider.evasion": "Fair..Great"}
        return ww.sweep("duel", vary, fights=300, engine=engine, store="none", workers=1).render("json")

    sweep("Poor..Fair")
    assert work.compiled == 1
    assert sweep("Good..Superb") == sweep("Good..Superb", "numpy")
    assert work.compiled == 1


@pytest.mark.parametrize("source", [brawl(), ["Apprentice Wizard", "Orc"], "terra-incognita-gunfight"])
def test_nor_does_another_distance(work, source, brief_rehearsals):
    answers = [duel(source, set={"distance": distance}) for distance in (3, 8, 20)]
    assert work.compiled == 1
    assert answers == [duel(source, "numpy", set={"distance": distance}) for distance in (3, 8, 20)]


@pytest.mark.parametrize("seed", range(3))
def test_a_program_that_is_taken_unseen_plays_the_new_sheets(work, seed):
    rng, served = random.Random(seed), 0
    written = scenario(rng, GAMES[0]) | {"max_rounds": 2}
    made(load(written).game())
    for _ in range(4):
        changed = deepcopy(written)
        for sheet in changed["characters"].values():
            sheet[rng.choice(["melee", "evasion", "willpower", "ranged"])] = rng.choice(LEVELS)
        if program := Programs(game := load(changed).game()).kept():
            compared([game], program, fights=100)
            served += 1
    assert served and work.traced == 1


@pytest.mark.parametrize(
    "change",
    [
        {"Guard.abilities": ["Power Attack"]},
        {"Guard.weapon": "Longbow"},
        {"Guard.shield": "Heavy"},
        {"Guard.tactics": "sensible"},
        {"Bandit.count": 4},
        {"distance": 9},
        {"max_rounds": 2},
        {"surprised": "Party"},
        {"rules.pass_through_foes": True},
    ],
    ids=lambda change: next(iter(change)),
)
def test_other_rules_never_get_the_program_of_the_old_ones(change):
    before = duel(brawl())
    assert before != duel(brawl(), set=change) == duel(brawl(), "numpy", set=change)


def test_a_program_with_its_numbers_built_in_serves_only_those(work):
    made(load(BASELINE).game(), TAILORED)
    work.restart()
    assert Programs(load(BASELINE).game()).kept().tier == TAILORED
    change = {"Knight.melee": "Poor"}
    assert duel(set=change) == duel(engine="numpy", set=change)
    assert work.compiled == 1


def flipped(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


@pytest.mark.parametrize("damage", [flipped, lambda content: content[:-9], lambda _: b""], ids=["bit", "cut", "empty"])
def test_a_damaged_entry_is_made_again(work, damage):
    right = duel()
    for file in work.cache.iterdir():
        file.write_bytes(damage(file.read_bytes()))
    for compiled in (1, 0):
        work.restart()
        assert (duel(), work.compiled) == (right, compiled)


def test_an_entry_under_the_name_of_another_is_not_run(work):
    right = duel()
    duel(brawl())
    files = sorted(work.cache.iterdir(), key=lambda file: file.stat().st_size)
    contents = [file.read_bytes() for file in files]
    for file, content in zip(files, contents[1:] + contents[:1], strict=True):
        file.write_bytes(content)
    work.restart()
    assert (duel(), work.compiled) == (right, 1)


@pytest.mark.parametrize(("module", "name"), [(entries, "program"), (cache, "processor")])
def test_an_entry_of_another_version_or_processor_is_not_run(work, monkeypatch, module, name):
    duel()
    work.restart()
    monkeypatch.setattr(module, name, lambda: "another")
    duel()
    assert work.compiled == 1


@posix
def test_an_entry_that_anyone_could_have_written_is_not_run(work):
    duel()
    for file in work.cache.iterdir():
        file.chmod(0o666)
    work.restart()
    duel()
    assert work.compiled == 1


def test_a_cache_that_cannot_be_written_costs_only_time(work):
    work.cache.write_text("a file in the folder's place")
    assert (duel(), work.compiled) == (duel(engine="numpy"), 1)


def test_the_cache_can_be_turned_off(work, monkeypatch, tmp_path):
    monkeypatch.setenv(cache.VARIABLE, "None")
    monkeypatch.chdir(tmp_path)
    duel()
    work.restart()
    duel()
    assert (work.compiled, list(tmp_path.iterdir())) == (1, [])


def test_a_full_cache_drops_the_least_used_and_nobody_elses_files(work, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 2500)
    work.cache.mkdir()
    (notes := work.cache / "notes.txt").write_text("x" * 5000)
    for key in "ab":
        cache.write(key, bytes(1000))
    for file in work.cache.iterdir():
        os.utime(file, (0, 0))
    assert cache.read("a")
    cache.write("c", bytes(1000))
    assert [bool(cache.read(key)) for key in "abc"] == [True, False, True] and notes.exists()


def test_programs_that_start_together_share_a_cache(work):
    command = [*PROGRAM, "duel", BASELINE, "--fights", "300", "--engine", "compiled", "--format", "json"]
    running = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    answers = {each.communicate(timeout=120)[0].strip() for each in running}
    assert (answers, work.compiled) == ({duel().strip()}, 0)
    assert {file.suffix for file in work.cache.iterdir()} == {".program"}
