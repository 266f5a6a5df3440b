"""What a fight on a map costs, against the same fight on open ground.

With a checkout's folder as its argument, it times open ground against that checkout's instead.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from crowds import brawl
from whole_program import begin_with_an_empty_cache

import worldwalker_sim as ww

SAMPLES = ["Armored Fighter", "Sly Thief", "Apprentice Wizard", "Inspiring Priest"]
FIGHTS = {
    "4 against 6, plain": brawl(4, 6, {"tactics": "plain"}),
    "4 against 6, sensible": brawl(4, 6, {}),
    "4 samples against 7": {"sides": {"Party": SAMPLES, "Foes": ["Orc x4", "Goblin Archer x3"]}},
}
COUNTS = {"compiled": 60_000, "numpy": 5_000}


def largest():
    """60 by 60, with a pillar in every sixth row and column, and the sides ten squares apart."""
    rows = [["o" if x % 6 == y % 6 == 3 else "." for x in range(60)] for y in range(60)]
    for y in range(28, 32):
        rows[y][24:26], rows[y][35:37] = "11", "22"
    return ["".join(row) for row in rows]


def cost(scenario, engine):
    """Seconds on one core for a first short run, and then for a fight and for a round of one."""
    scenario, flags = scenario | {"rehearse": False}, {"engine": engine, "workers": 1}
    began = time.perf_counter()
    ww.duel(scenario, fights=10, **flags)
    ready = time.perf_counter()
    result = ww.duel(scenario, fights=COUNTS[engine], **flags)
    fight = (time.perf_counter() - ready) / COUNTS[engine]
    return ready - began, fight, fight / result.mean_rounds


def on_maps():
    print("Against open ground at the same distance: a fight, a round, and a first run (target for a fight: at most 2)")
    for name, fight in FIGHTS.items():
        for engine in COUNTS:
            open_ground = cost(fight | {"distance": 9}, engine)
            for title, ground in {
                "hall": "hall",
                "doorway": "doorway",
                "bridge": "bridge",
                "60 by 60": largest(),
            }.items():
                first, whole, round_ = (
                    a / b for a, b in zip(cost(fight | {"map": ground}, engine), open_ground, strict=True)
                )
                print(f"  {name:22} {engine:9} {title:9} {whole:5.2f} {round_:5.2f} {first:5.2f}", flush=True)


def against(checkout):
    def seconds(folder):
        code = "from maps import *; print(*(cost(f, e)[1] for f in FIGHTS.values() for e in COUNTS))"
        env = os.environ | {"PYTHONPATH": f"{folder}{os.pathsep}{Path(__file__).parent.resolve()}"}
        return map(float, subprocess.check_output([sys.executable, "-P", "-c", code], env=env, text=True).split())

    print("Open ground, against the other checkout's (target: 1)")
    names = [f"{name:22} {engine:9}" for name in FIGHTS for engine in COUNTS]
    # In turns, and the best of three, as the machine's speed drifts.
    runs = [[list(seconds(folder)) for folder in (Path(ww.__file__).parents[1], checkout)] for _ in range(3)]
    for name, now, then in zip(names, *np.min(runs, axis=0), strict=True):
        print(f"  {name} {now / then:5.2f}")


if __name__ == "__main__":
    begin_with_an_empty_cache()
    against(Path(sys.argv[1]).resolve()) if sys.argv[1:] else on_maps()
