"""Sweeps and comparisons: their time on two workers, what pairing saves, and growth with the grid."""

import time

from plain_loop import REFERENCE, duels_per_second
from whole_program import begin_with_an_empty_cache

import worldwalker_sim as ww
from worldwalker_sim.analysis.balance.baseline import panel_fights, with_panel
from worldwalker_sim.analysis.balance.compare import candidates
from worldwalker_sim.rulesets.loading import load

BASELINE = str(REFERENCE / "baseline.yaml")
FRESH = {"workers": 2, "store": "none"}


def timed(answer, *arguments, **flags):
    began = time.perf_counter()
    result = answer(*arguments, **flags, **FRESH)
    return result, time.perf_counter() - began


def share_of_fights(what, option):
    """Paired fights over independent ones, for the same interval on the change."""
    row = ww.compare(what, BASELINE, only=option, fights=200_000, **FRESH)["rows"][0]
    paired = ((row["change_high"] - row["change_low"]) / 2 / 1.96) ** 2 * row["fights"]
    return paired / (row["win"] * (1 - row["win"]) + row["before"] * (1 - row["before"]))


def duel_abilities():
    """Those that are priced in one fight of one against one."""
    baseline = panel_fights(*with_panel(load(needs_sides=False), None))
    ready = [each for each in candidates(baseline, "abilities") if each.trial]
    return [each.name for each in ready if all(len(cell.scenario.members) == 2 for cell in each.trial.after)]


def main():
    begin_with_an_empty_cache()
    plain = duels_per_second()

    def say(what, seconds, target=""):
        print(f"{what}: {seconds:.1f} s, the plain loop's time for {seconds * plain:,.0f} duels{target}")

    grid, seconds = timed(ww.sweep, BASELINE, {"Knight.weapon": "all", "Raider.armor": "all"}, precision=0.5)
    say(f"Weapons by armor, {len(grid['rows'])} cells to ±0.5 points", seconds, " (target: at most 10 s)")

    for what, option, held in (("weapons", "Short Sword", "Sword"), ("armor", "Medium Rigid", "Medium Flexible")):
        share = share_of_fights(what, option)
        print(f"{held} against {option}: pairing needs {share:.2f} of the fights (target: at most 0.5)")

    times = {}
    for cells in (100, 1_000):
        vary = {"max_rounds": f"101..{100 + cells // 10}", "distance": "1..2", "Knight.melee": "Mediocre..Superb"}
        times[cells] = timed(ww.sweep, BASELINE, vary, fights=2_000)[1]
        say(f"{cells:,} cells of 2,000 fights", times[cells])
    print(f"Ten times the cells take {times[1_000] / times[100]:.1f} times as long (target: about 10 or less)")

    names = duel_abilities()
    seconds = timed(ww.compare, "abilities", only=names, precision=1, set={"rehearse": "no"})[1]
    say(f"{len(names)} duel abilities against the panel to ±1 point, unrehearsed", seconds, " (target: at most 60 s)")


if __name__ == "__main__":
    main()
