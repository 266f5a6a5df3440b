"""The runs that someone waits for, against an earlier release on the same machine. It needs the git history."""

from whole_program import Program

RELEASE = "5c25768"
TRAITS = ("Goblin.melee=Good", "Sly Thief.evasion=Superb", "Armored Fighter.melee=Fair")
IN_A_PROGRAM = """
import time, worldwalker_sim as ww
from worldwalker_sim.engine.pool import Pool
from worldwalker_sim.rulesets.loading import load

def best(work):
    times = []
    for seed in range(TRIES):
        began = time.perf_counter()
        work(seed)
        times.append(time.perf_counter() - began)
    return min(times)

game = load("ambush").game()
print(best(lambda seed: ww.duel("ambush", fights=1000, seed=seed, set={"rehearse": "no"} if ENGINE else None)))
print(best(lambda seed: Pool(*ENGINE).tally(lambda: game, seed, 0, 1000)))
"""


def thousand_fights(program, tries, engine):
    """From the scenario's name to a result; and the fights alone, as a search plays them."""
    return map(float, program.python("-c", f"TRIES, ENGINE = {tries}, {engine}\n{IN_A_PROGRAM}").split())


def main():
    now, release = Program(), Program(RELEASE)

    def say(what, before, seconds, target):
        print(f"{what}: {seconds:.3g} s against {before:.3g}, {before / seconds:.2f}x (target {target})", flush=True)

    before = release.seconds("encounter", "ambush", tries=2)
    say("encounter ambush, empty cache", before, now.seconds("encounter", "ambush", tries=3, is_first=True), "2x")
    bare = now.seconds("encounter", "ambush", "--no-what-ifs", tries=3, is_first=True)
    print(f"The same with no what-ifs: {bare:.3g} s", flush=True)
    changed = [("encounter", "ambush", "--set", trait) for trait in TRAITS]
    before = sum(release.seconds(*run) for run in changed) / len(changed)
    for how, flags, target in (("", (), "2x"), (", unrehearsed", ("--set", "rehearse=no"), "6x")):
        now.seconds("encounter", "ambush", *flags)
        seconds = sum(now.seconds(*run, *flags) for run in changed) / len(changed)
        say(f"The same after changing one trait{how}", before, seconds, target)
    times = zip(thousand_fights(release, 3, ()), thousand_fights(now, 20, (None, "auto")), strict=True)
    for what, pair in zip(("ww.duel of 1,000 ambush fights", "Those fights alone"), times, strict=True):
        say(what, *pair, "50x")
    before, seconds = (each.seconds("compare", "abilities", is_first=True) for each in (release, now))
    say("compare abilities", before, seconds, "0.5x")


if __name__ == "__main__":
    main()
