"""Duels: speed on one worker and on two, memory, and start-up. Run it on an idle machine."""

import compileall
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path

import psutil
from plain_loop import REFERENCE, duels_per_second

import worldwalker_sim as ww

BASELINE = str(REFERENCE / "baseline.yaml")
PROGRAM = [sys.executable, "-m", "worldwalker_sim"]
SAMPLES = (
    "Apprentice Wizard",
    "Armored Fighter",
    "Inspiring Priest",
    "Sly Thief",
    "Spear-Wielding Monk",
    "Unstoppable Berserker",
)


def seconds(*arguments, tries=1):
    """The whole program's time by the clock, start-up included."""
    best = float("inf")
    for _ in range(tries):
        began = time.perf_counter()
        subprocess.run([*PROGRAM, *arguments], check=True, capture_output=True)
        best = min(best, time.perf_counter() - began)
    return best


def seconds_for_two(*arguments):
    """Two programs at once, which share nothing: the most that this machine's second core can give."""
    with ThreadPoolExecutor(2) as threads:
        return max(threads.map(lambda _: seconds(*arguments), range(2)))


def peak_megabytes(*arguments):
    """The most that the program and its workers held together."""
    program, peak = psutil.Popen([*PROGRAM, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL), 0
    while program.poll() is None:
        try:
            peak = max(peak, sum(each.memory_info().rss for each in [program, *program.children(recursive=True)]))
        except psutil.NoSuchProcess:
            continue
        time.sleep(0.1)
    if program.returncode:
        raise SystemExit(f"worldwalker {' '.join(arguments)} failed")
    return peak / 1e6


def sample_pairings(fights):
    """Duels a second over the 15 pairings of the sample characters, with sensible tactics, on one worker."""
    pairs = list(combinations(SAMPLES, 2))
    began = time.perf_counter()
    for pair in pairs:
        ww.duel(*pair, fights=fights, workers=1)
    return fights * len(pairs) / (time.perf_counter() - began)


def main():
    compileall.compile_dir(Path(ww.__file__).parent, quiet=1)  # as an install does
    loop = duels_per_second()
    print(f"Plain loop: {loop:,.0f} duels a second")
    one, two = (seconds("duel", BASELINE, "--fights", "20M", "--workers", workers, tries=3) for workers in "12")
    print(f"20 million duels, one worker: {one:.1f} s, {20e6 / one / loop:.1f}x the plain loop (target 20x)")
    print(f"20 million duels, two workers: {two:.1f} s, {one / two:.2f}x one worker (target 1.6x)")
    apart = min(seconds_for_two("duel", BASELINE, "--fights", "10M", "--workers", "1") for _ in range(3))
    print(f"Two separate programs of 10 million each: {apart:.1f} s, {one / apart:.2f}x one worker")
    for fights in (100_000, 1_000_000):
        ratio = sample_pairings(fights) / loop
        print(f"15 sample pairings of {fights:,} duels, one worker: {ratio:.1f}x the plain loop (target 3x)")
    memory = peak_megabytes("duel", BASELINE, "--fights", "100M", "--workers", "2")
    print(f"100 million duels, two workers: {memory:.0f} MB (target under 500)")
    print(f"--help: {seconds('--help', tries=5):.2f} s (target under 0.3)")
    default, alone = seconds("duel", BASELINE, tries=3), seconds("duel", BASELINE, "--workers", "1", tries=3)
    print(f"A default duel: {default:.2f} s on all cores, {alone:.2f} s on one (target about 1, and no slower)")


if __name__ == "__main__":
    main()
