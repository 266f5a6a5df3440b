"""Long runs of duels: speed on one worker and on two, memory, and start-up. Run it on an idle machine."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

from plain_loop import REFERENCE, duels_per_second
from whole_program import Program, begin_with_an_empty_cache

import worldwalker_sim as ww

BASELINE = str(REFERENCE / "baseline.yaml")
SAMPLES = (
    "Apprentice Wizard",
    "Armored Fighter",
    "Inspiring Priest",
    "Sly Thief",
    "Spear-Wielding Monk",
    "Unstoppable Berserker",
)
DUELS = 100_000_000


def sample_pairings(fights, **flags):
    """Duels a second over the 15 pairings of the sample characters, with sensible tactics, on one worker."""
    pairs = list(combinations(SAMPLES, 2))
    began = time.perf_counter()
    for pair in pairs:
        ww.duel(*pair, fights=fights, workers=1, set={"rehearse": "no"}, **flags)
    return fights * len(pairs) / (time.perf_counter() - began)


def main():
    begin_with_an_empty_cache()
    program, loop = Program(), duels_per_second()

    def seconds(fights, workers, *flags, **how):
        return program.seconds("duel", BASELINE, "--fights", str(fights), "--workers", str(workers), *flags, **how)

    print(f"Plain loop: {loop:,.0f} duels a second")
    print(f"{DUELS:,} plain duels, whole command")
    first, one, two = seconds(DUELS, 1, is_first=True), seconds(DUELS, 1, tries=3), seconds(DUELS, 2, tries=3)
    print(f"  one worker, empty cache: {first:.1f} s, {DUELS / first / loop:.0f}x the loop (target 50x, goal 100x)")
    print(f"  one worker, again: {one:.1f} s, {DUELS / one / loop:.0f}x the loop")
    print(f"  two workers: {two:.1f} s, {one / two:.2f}x one worker (target 1.7x, goal 1.9x)")
    with ThreadPoolExecutor(2) as threads:
        apart = min(max(threads.map(lambda _: seconds(DUELS // 2, 1), range(2))) for _ in range(3))
    print(f"  two programs that share nothing: {apart:.1f} s, {one / apart:.2f}x one worker")
    print(f"  numpy, a fifth as many: {DUELS / 5 / seconds(DUELS // 5, 1, '--engine', 'numpy') / loop:.0f}x the loop")

    print("The 15 pairings of sample characters, one worker, against the loop (target 5x, goal 20x)")
    for fights in (100_000, 1_000_000, 10_000_000):
        first, again = (sample_pairings(fights) / loop for _ in range(2))
        print(f"  {fights:,} duels each: {first:.1f}x the first time, {again:.1f}x again")
    print(f"  1,000,000 with numpy: {sample_pairings(1_000_000, engine='numpy') / loop:.1f}x")

    print("Memory on two workers (target under 500 MB)")
    for source, fights in (([BASELINE], "300M"), (SAMPLES[:2], "30M"), (["ambush"], "6M")):
        memory = program.peak_megabytes("duel", *source, "--fights", fights, "--workers", "2")
        print(f"  {fights} fights of {' and '.join(map(os.path.basename, source))}: {memory:.0f} MB")
    print(f"--help: {program.seconds('--help', tries=5):.2f} s (target under 0.3)")
    print(f"A default duel: {program.seconds('duel', BASELINE, tries=3, is_first=True):.2f} s (target about 1)")


if __name__ == "__main__":
    main()
