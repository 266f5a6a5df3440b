"""The reference duels of the two other games, on one worker, as ratios to the plain Python loop. The target is 15."""

import time

from plain_loop import REFERENCE, duels_per_second
from whole_program import begin_with_an_empty_cache

import worldwalker_sim as ww

FIGHTS = 50_000_000


def speed(name, engine):
    """Duels a second, compiling included."""
    began = time.perf_counter()
    ww.duel(REFERENCE / f"{name}.yaml", fights=FIGHTS, workers=1, engine=engine)
    return FIGHTS / (time.perf_counter() - began)


def main():
    begin_with_an_empty_cache()
    loop = duels_per_second()
    print(f"Plain loop: {loop:,.0f} duels a second")
    for name in ("terra-incognita", "gods-and-monsters"):
        print(f"{name}: {speed(name, 'auto') / loop:.0f}x the loop; {speed(name, 'numpy') / loop:.0f}x with numpy")


if __name__ == "__main__":
    main()
