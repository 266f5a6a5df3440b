#!/usr/bin/env python3
"""Run worldwalker from this folder with nothing installed but Python.

    python run.py serve                                             the page
    python run.py duel "Armored Fighter" "Unstoppable Berserker"    any worldwalker command
    python run.py test                                              the tests; further arguments go to pytest

The first run makes a virtual environment in .venv and installs what it needs there.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


def set_up(command, failure):
    """Its output goes to standard error, which keeps a result that is piped somewhere clean."""
    if subprocess.call([str(part) for part in command], stdout=sys.stderr, cwd=ROOT):
        sys.exit(failure)


def install(extra):
    """Install the project, unless that was done for this folder and these requirements already."""
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / "installed.txt"
    installed = stamp.read_text().split() if stamp.exists() and PYTHON.exists() else []
    if wanted in installed and (not extra or extra in installed):
        return
    print(f"Setting up in {VENV}. This takes a minute or two, once.", file=sys.stderr, flush=True)
    if not installed:
        cure = "On Debian or Ubuntu, install python3-venv and try again."
        set_up([sys.executable, "-m", "venv", VENV], f"Could not make a virtual environment. {cure}")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    set_up([*pip, "--editable", f".[{extra}]" if extra else "."], "Could not install the packages. Are you online?")
    # Where Python is told not to cache compiled code, every start would otherwise be slower.
    subprocess.call([str(PYTHON), "-m", "compileall", "-qq", str(ROOT / "worldwalker_sim")])
    stamp.write_text(f"{wanted} {extra}")


def provide_browser():
    """The tests of the page and the report use the system's Chromium or, failing that, Playwright's own."""
    if any(map(shutil.which, BROWSERS)):
        return
    print("Installing Chromium for the tests.", file=sys.stderr, flush=True)
    if shutil.which("apt-get") and os.geteuid() == 0 and "ID=debian" in Path("/etc/os-release").read_text():
        failure = "Could not install Chromium with apt-get."
        set_up(["apt-get", "-qq", "update"], failure)
        set_up(["apt-get", "-qq", "install", "--no-install-recommends", "chromium", "fonts-noto-cjk"], failure)
    else:
        failure = "Could not download Chromium. Install it with your system's package manager, and try again."
        set_up([PYTHON, "-m", "playwright", "install", "chromium"], failure)


def hand_over(arguments):
    command = [str(PYTHON), "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # The program answers Ctrl-C itself.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("worldwalker needs Python 3.11 or newer, from https://www.python.org/downloads/")
    if arguments[:1] == ["test"]:
        install("dev")
        provide_browser()
        os.chdir(ROOT)
        hand_over(["pytest", "-n", "auto", "--dist", "worksteal", *arguments[1:]])
    install("")
    hand_over(["worldwalker_sim", *arguments])


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
