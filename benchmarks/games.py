"""The reference duels of the two other games, on one worker, as ratios to the plain Python loop. The target is 15."""

import time
from pathlib import Path

from plain_loop import duels_per_second

from worldwalker_sim.engine.play import play
from worldwalker_sim.rulesets.loading import load

REFERENCE = Path(__file__).parent.parent / "tests" / "reference"
FIGHTS = 2_000_000
TRIES = 3


def speed(name: str) -> float:
    """Duels a second at the best of a few tries, compiling included."""
    scenario, times = load(REFERENCE / f"{name}.yaml"), []
    for _ in range(TRIES):
        start = time.process_time()
        play(scenario.game(), 0, 0, FIGHTS)
        times.append(time.process_time() - start)
    return FIGHTS / min(times)


def main() -> None:
    unit = duels_per_second()
    print(f"{'plain loop':<20}{unit:>12,.0f} duels a second")
    for name in ("terra-incognita", "gods-and-monsters"):
        found = speed(name)
        print(f"{name:<20}{found:>12,.0f} duels a second, {found / unit:.1f}x the plain loop")


if __name__ == "__main__":
    main()
