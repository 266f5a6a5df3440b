"""`--engine` as users meet it: the same answers everywhere, and numpy where compiling cannot help."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from balance_cases import GODS
from program import BASELINE, PROGRAM, brawl, refusal, text

import worldwalker_sim as ww
from worldwalker_sim.engine.compiled import programs, tiers
from worldwalker_sim.engine.engines import COMPILED, play_compiled
from worldwalker_sim.rulesets.loading import load

FRESH = ("--store", "none", "--workers", 1)
COMMANDS = {
    "duel": ("Armored Fighter", "Sly Thief", "--precision", 2, "--set", "max_rounds=4"),
    "encounter": ("mob", "--fights", 200, "--set", "Rioter.count=2", "--set", "max_rounds=2"),
    "replay": ("duel", "--fight", "longest", "--fights", 500),
    "compare": ("armor", "duel", "--fights", 300, *FRESH),
    "sweep": ("duel", "--vary", "Knight.weapon=Mace,Spear", "--fights", 300, *FRESH),
    "tournament": ("terra-incognita-duel", "--fights", 300, *FRESH),
}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_prints_the_same_with_each_engine(work, command, brief_rehearsals, monkeypatch):
    monkeypatch.setenv("WORLDWALKER_STORE", "none")
    reference = text(command, *COMMANDS[command], "--engine", "numpy")
    assert not work.traced
    assert text(command, *COMMANDS[command], "--engine", "compiled") == reference
    assert work.compiled
    assert text(command, *COMMANDS[command]) == reference


def test_an_unknown_engine_is_refused():
    assert "compiled" in refusal("duel", BASELINE, "--engine", "compield")


def test_auto_compiles_a_run_that_repays_it_and_no_other(work):
    ww.duel(BASELINE, fights=1000)
    assert not work.traced
    ww.duel("ambush", fights=10_000, set={"rehearse": "no"})
    assert work.compiled


def test_many_short_runs_add_up_to_a_long_one(work):
    for seed in range(40):
        ww.duel(brawl(tactics={"rehearse": "no"}), fights=50, seed=seed)
        assert seed or not work.traced
    assert work.compiled == 1


def test_a_run_that_changes_to_a_tailored_program_counts_each_fight_once(work, monkeypatch):
    monkeypatch.setattr(tiers, "seconds_to_judge_by", lambda _: 0.002)
    monkeypatch.setattr(tiers, "repays_tailoring", lambda _, left: left > 0)
    answers = [ww.duel(BASELINE, fights=500_000, engine=engine).render("json") for engine in ("compiled", "numpy")]
    assert work.compiled == 2 and answers[0] == answers[1]


def sweep(engine, **flags):
    vary = {"Orc.attack": "0..5", "max_rounds": "20..22"}
    return ww.sweep(GODS, vary, fights=20_000, engine=engine, store="none", **flags).render("json")


def test_workers_play_the_same_fights_compiled(work, monkeypatch):
    monkeypatch.setattr("worldwalker_sim.engine.pool.WORTH_STARTING", 0)
    assert sweep("compiled", workers=2) == sweep("numpy", workers=1)
    one, three = (ww.duel("mob", fights=3000, engine="compiled", workers=count).render("json") for count in (1, 3))
    assert one == three


def test_so_does_a_cluster(local_cluster, work):
    assert sweep("compiled", scheduler=local_cluster.scheduler_address) == sweep("numpy", workers=1)
    with local_cluster.get_client() as client:
        loaded = client.run(lambda: len(getattr(sys.modules.get(programs.__name__), "_codes", ())))
    assert any(loaded.values()) and not work.traced


def test_without_llvmlite_numpy_plays_alone():
    script = "import sys; sys.modules['llvmlite'] = None; from worldwalker_sim.cli.app import main; main()"
    duel = ["duel", "mob", "--fights", "5000", "--set", "rehearse=no", "--set", "max_rounds=2"]
    alone, insisting = (
        subprocess.run([sys.executable, "-c", script, *duel, *flags], capture_output=True, text=True, timeout=120)
        for flags in (["--format", "json"], ["--engine", "compiled"])
    )
    assert (alone.stdout, alone.stderr) == (text(*duel, "--format", "json", "--engine", "compiled"), "")
    assert insisting.returncode == 2 and "llvmlite" in insisting.stderr


def test_if_llvm_fails_numpy_plays(work, monkeypatch):
    monkeypatch.setattr("worldwalker_sim.engine.compiled.lowering.llvm_text", lambda *_: "not a program")
    assert text("duel", BASELINE, "--engine", "compiled") == text("duel", BASELINE, "--engine", "numpy")
    assert work.compiled == 1 and not work.cache.exists()


def test_homebrew_too_large_to_compile_is_left_to_numpy(work, monkeypatch):
    monkeypatch.setattr(programs, "MOST_OPERATIONS", 8000)

    def compiled(count):
        rules = [{"modifies": "attack", "by": 1, "if": f"me.endurance * {n} > foe.sanity + {n}"} for n in range(count)]
        written = brawl() | {"abilities": {"Knack": {"rules": rules}}}
        written["characters"]["Guard"]["abilities"] = ["Knack"]
        return play_compiled([load(written).game()], 0, 0, 10, COMPILED)

    assert compiled(2) and compiled(900) is None
    assert (work.traced, work.compiled) == (2, 1)


@pytest.mark.parametrize("engine", ["numpy", "compiled"])
@pytest.mark.parametrize(
    "rule",
    [
        {"modifies": "ddf", "by": 1, "if": "me.ddf < 5"},
        {"modifies": "ddf", "by": "me.ddf"},
        {"grants": "unaware", "if": "not me.unaware"},
    ],
)
def test_homebrew_that_reads_what_it_changes_is_refused(engine, rule):
    written = brawl() | {"abilities": {"Knack": {"rules": [rule]}}}
    written["characters"]["Guard"]["abilities"] = ["Knack"]
    with pytest.raises(ww.Refusal, match="Knack goes round in a circle"):
        ww.duel(written, fights=50, engine=engine)


def has_compiled(cache, _):
    return cache.exists() and len(list(cache.glob("*.program"))) >= 2


def is_compiling(_, running):
    return any("assembler" in " ".join(child.cmdline()) for child in running.children())


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("moment", [is_compiling, has_compiled])
def test_ctrl_c_stops_it(work, moment):
    running = psutil.Popen(
        [*PROGRAM, "duel", "ambush", "--fights", "1000M", "--workers", "2"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        give_up = time.monotonic() + 60
        while not moment(work.cache, running):
            assert time.monotonic() < give_up
            time.sleep(0.01)
        children = running.children()
        running.send_signal(signal.SIGINT)
        out, messages = running.communicate(timeout=60)
    finally:
        if running.poll() is None:
            running.kill()
    assert (running.returncode, out, messages.splitlines()[-1]) == (130, "", "Stopped.")
    assert not any(child.is_running() and "assembler" in " ".join(child.cmdline()) for child in children)
