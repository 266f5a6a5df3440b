"""The unit of every speed ratio: tests/reference/baseline.yaml as a careful programmer would write it in plain Python.

It knows this one duel and nothing else, and it looks up each roll in a table made beforehand.
"""

import random
import time
from itertools import product
from pathlib import Path

REFERENCE = Path(__file__).resolve().parent.parent / "tests" / "reference"

# Both have Great melee and Good Evasion, and are Very Tough. Bulk is the armor's Evasion penalty, in half steps.
KNIGHT = {"weapon": 8, "ddf": 3, "bulk": 1}
RAIDER = {"weapon": 10, "ddf": 1, "bulk": 0}
SHEETS = (KNIGHT, RAIDER)
GREAT, GOOD, POOR = 2, 1, -2
WORST_SCRATCH = 4
LIGHT, SERIOUS, CRITICAL = range(3)
WOUND_HALF_STEPS = {LIGHT: 1, SERIOUS: 2, CRITICAL: 4}


def totals(half_steps):
    """The 81 results of 4dF under a penalty. An odd half step is -M, which blanks one plus."""
    steps, minor = divmod(half_steps, 2)
    return [sum(dice) - steps - (minor and max(dice) == 1) for dice in product((-1, 0, 1), repeat=4)]


TOTALS = {half_steps: totals(half_steps) for half_steps in range(6)}


def duel(chance):
    """The winner: 0 or 1."""
    pips, marked, hurt = [0, 0], [set(), set()], [0, 0]
    attacker = int(chance() * 2)
    while True:
        defender = attacker
        attacker = 1 - defender
        swing = GREAT + TOTALS[hurt[attacker]][int(chance() * 81)]
        guard = GOOD + TOTALS[hurt[defender] + SHEETS[defender]["bulk"]][int(chance() * 81)]
        boosts = swing - max(guard, POOR)
        if boosts < 0:
            continue
        damage = 1 + int(chance() * SHEETS[attacker]["weapon"]) + boosts - SHEETS[defender]["ddf"]
        if damage < 1:
            continue
        scratched = damage <= WORST_SCRATCH
        if scratched:
            pips[defender] = (pips[defender] + 1) % 4
            if pips[defender]:
                continue
        level = max(LIGHT, (damage - WORST_SCRATCH - 1) // 2)
        while level in marked[defender]:
            level += 1
        if level <= CRITICAL:
            marked[defender].add(level)
            hurt[defender] = WOUND_HALF_STEPS[max(marked[defender])]
        elif not scratched:
            return attacker


def duels_per_second(duels=50_000, tries=5):
    """The best of a few tries, by this process's own CPU time."""
    chance, best = random.Random(0).random, float("inf")
    for _ in range(tries):
        began = time.process_time()
        for _ in range(duels):
            duel(chance)
        best = min(best, time.process_time() - began)
    return duels / best


if __name__ == "__main__":
    print(f"{duels_per_second():,.0f} duels a second")
