"""Exact odds against the same duel in icepool, and the time that `solve` takes."""

import sys
import time
from pathlib import Path

import scipy.sparse  # noqa: F401 - imports are left out of the timings

from worldwalker_sim import solve
from worldwalker_sim.engine.exact import TooLarge, exact
from worldwalker_sim.rulesets.loading import load

ROOT = Path(__file__).parent.parent
REFERENCE = ROOT / "tests" / "reference"


def timed(work):
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def against_icepool():
    sys.path.append(str(ROOT / "tests" / "support"))
    import icepool_duel

    scenario = load(REFERENCE / "baseline.yaml", set={"max_rounds": 20})
    ours, tally = min((timed(lambda: exact(scenario.game())) for _ in range(5)), key=lambda run: run[0])
    theirs, wounds = timed(lambda: icepool_duel.worst_wounds(40))
    win = sum(chance for (_, raider), chance in wounds.items() if raider >= icepool_duel.INCAPACITATED)
    assert abs(win - tally.wins[0]) < 1e-12, (win, tally.wins)
    print(f"Exact odds of baseline.yaml: {ours:.3f} s; icepool: {theirs:.1f} s; {theirs / ours:.0f}x (target 30x)")


def refusal(source):
    def attempt():
        try:
            exact(load(source).game())
        except TooLarge as too_large:
            return too_large.cause
        return "it was not refused"

    seconds, cause = timed(attempt)
    print(f"Refusing {source}: {seconds:.1f} s ({cause})")


if __name__ == "__main__":
    against_icepool()
    for source in ("ambush", ("Armored Fighter", "Unstoppable Berserker"), ("Orc", "Guard")):
        refusal(source)
    for both, target in ((False, 10), (True, 60)):
        seconds, result = timed(lambda both=both: solve(REFERENCE / "tire.yaml", both=both, workers=1))
        flag, states = " --both" * both, f"{result.states:,} states"
        print(f"solve tire.yaml{flag}: {seconds:.1f} s (target {target} s), {states}, wins {result.win:.1%}")
