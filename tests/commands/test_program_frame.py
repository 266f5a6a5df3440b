"""What holds for every command: files, pipes, terminals and Ctrl-C."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest
from program import BASELINE, PROGRAM, refusal, run

import worldwalker_sim as ww
from worldwalker_sim.cli import terminal
from worldwalker_sim.engine import progress

ENDLESS = ("--fights", "4e9")
posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals or devices.")


def program(*arguments, stdout=subprocess.PIPE, **variables):
    command = [*PROGRAM, *map(str, arguments)]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | variables, timeout=120)


def test_out_and_plot_write_files_and_print_nothing(tmp_path):
    out, plot = tmp_path / "odds.json", tmp_path / "odds.svg"
    result = run("duel", BASELINE, "--fights", "100", "--out", out, "--plot", plot, "--theme", "Dark")
    assert (result.exit_code, result.stdout) == (0, "")
    assert json.loads(out.read_text())["fights"] == 100
    assert "Knight" in plot.read_text(encoding="utf-8")


def test_a_missing_folder_is_refused_before_the_run(tmp_path):
    for flag, name in (("--out", "odds.csv"), ("--plot", "odds.png")):
        assert "no folder" in refusal("duel", BASELINE, *ENDLESS, flag, tmp_path / "missing" / name)


def test_a_read_only_folder_is_refused_before_the_run(tmp_path, monkeypatch):
    # Permissions do not bind root, who often runs tests.
    monkeypatch.setattr(os, "access", lambda path, mode: mode == os.F_OK and path.exists())
    assert "permission denied" in refusal("duel", BASELINE, *ENDLESS, "--out", tmp_path / "odds.csv")


def test_no_input_is_written_over(tmp_path):
    scenario, roster = tmp_path / "fight.yaml", tmp_path / "party.csv"
    scenario.write_text("roster: party.csv")
    roster.write_text("name,melee\nAsh,Good\nBirch,Fair\n")
    os.link(scenario, tmp_path / "same.txt")
    for out in (scenario, tmp_path / "same.txt", roster):
        before = out.read_bytes()
        assert "reads that file" in refusal("duel", scenario, "--fights", "10", "--format", "csv", "--out", out)
        assert out.read_bytes() == before


@posix
def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = program("odds", "4dF", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_narrow_ascii_terminal(tmp_path):
    scenario = shutil.copy(BASELINE, tmp_path)
    done = program("duel", scenario, "--fights", "100", "--set", "title=Zoë 龍", COLUMNS="30", PYTHONIOENCODING="ascii")
    lines = done.stdout.decode("ascii").splitlines()
    assert (done.returncode, done.stderr, lines[0]) == (0, b"", "Zoe ?")
    assert max(map(len, lines)) <= 30


@posix
def test_ctrl_c_stops_the_workers_too():
    running = psutil.Popen(
        [*PROGRAM, "duel", BASELINE, *ENDLESS, "--workers", "2", "--engine", "numpy"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        give_up = time.monotonic() + 60
        while not any("popen_loky" in " ".join(child.cmdline()) for child in running.children()):
            assert time.monotonic() < give_up
            time.sleep(0.02)
        os.killpg(running.pid, signal.SIGINT)
        # The pipes close only when the workers, which share them, have gone.
        out, messages = running.communicate(timeout=60)
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(running.pid, signal.SIGKILL)
    assert (running.returncode, out) == (130, "")
    assert [line for line in messages.splitlines() if "fights" not in line] == ["Stopped."]


def test_help_and_a_duel_load_only_what_they_need():
    script = (
        "import sys\n"
        "from worldwalker_sim.cli.app import app\n"
        "app(['--help'], standalone_mode=False)\n"
        "assert not {'numpy', 'pydantic', 'rich'} & set(sys.modules)\n"
        "app(['duel', sys.argv[1], '--fights', '10'], standalone_mode=False)\n"
        "assert not {'pandas', 'matplotlib', 'scipy', 'jinja2', 'openpyxl', 'loky', 'dask'} & set(sys.modules)\n"
    )
    done = subprocess.run([sys.executable, "-c", script, BASELINE], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_every_public_name_is_there():
    assert all(callable(getattr(ww, name)) and getattr(ww, name).__doc__ for name in ww.__all__)
    assert not hasattr(ww, "nonsense")


def test_a_log_hears_of_progress_only_while_there_is_long_to_wait(monkeypatch, capsys):
    now = 0
    monkeypatch.setattr(terminal.time, "monotonic", lambda: now)
    with terminal.progress_bar():
        for now, done in [(6, 60), (20, 200), (21, 210), (95, 950)]:  # noqa: B007 - the clock reads it
            progress.report(done, 1000)
    assert capsys.readouterr().err == "Working: 200 of 1,000 fights, about 80 s left\n"


def test_an_output_whose_name_starts_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("odds", "4dF", "--out", "~draft.json").exit_code == 0
    assert (tmp_path / "~draft.json").is_file()
