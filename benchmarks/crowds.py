"""Team fights: four against six, the sample characters against bandits, and how cost grows with the crowd."""

import time

from duels import SAMPLES
from plain_loop import duels_per_second
from whole_program import begin_with_an_empty_cache

import worldwalker_sim as ww


def brawl(guards, bandits, tactics):
    return {
        "characters": {
            "Guard": {"melee": "Great", "evasion": "Good", "weapon": "Sword", "armor": "Medium Flexible", **tactics},
            "Bandit": {"melee": "Good", "weapon": "Short Sword", "armor": "Light Flexible", **tactics},
        },
        "sides": {"Party": [f"Guard x{guards}"], "Foes": [f"Bandit x{bandits}"]},
    }


def timed(command, scenario, **flags):
    began = time.perf_counter()
    result = command(scenario, **flags)
    return time.perf_counter() - began, result


def main():
    begin_with_an_empty_cache()
    loop = duels_per_second()
    plain = {"tactics": "plain"}
    ww.duel(brawl(1, 2, plain), fights=10)
    print(f"Plain loop: {loop:,.0f} duels a second")

    seconds, _ = timed(ww.duel, brawl(4, 6, plain), fights=100_000, workers=2)
    print(f"4 against 6, plain, 100,000 fights: {seconds:.1f} s, as {seconds * loop:,.0f} plain duels (target 450,000)")
    seconds, _ = timed(ww.encounter, brawl(4, 6, {}), workers=2)
    print(f"A default encounter of 4 against 6, sensible, with what-ifs: {seconds:.1f} s (target about 5)")
    seconds, _ = timed(ww.encounter, "ambush", workers=2)
    print(f"The same for four sample characters against 7 goblins: {seconds:.1f} s")
    seconds, _ = timed(ww.encounter, "three-fight-day", workers=2)
    print(f"The same for a day of three fights: {seconds:.1f} s")

    heroes = brawl(1, 8, {})
    heroes["sides"]["Party"] = list(SAMPLES)
    seconds, _ = timed(ww.duel, heroes, fights=100_000, workers=2, set={"rehearse": "no"})
    print(f"The six sample characters against 8 bandits, 100,000 fights: {seconds:.1f} s (target 20)")

    print("Cost of a turn, plain, one worker, once compiled (target: at most in proportion to the combatants)")
    fights = 50_000
    for combatants in (5, 10, 40, 100):
        guards = combatants * 2 // 5
        crowd = brawl(guards, combatants - guards, plain)
        ww.duel(crowd, fights=10, engine="compiled")
        seconds, result = timed(ww.duel, crowd, fights=fights, workers=1)
        turn = 1e9 * seconds / (fights * result.mean_rounds * combatants)
        print(f"  {combatants:3} combatants: {turn:6.0f} ns a turn, {turn / combatants:5.1f} ns for each combatant")


if __name__ == "__main__":
    main()
