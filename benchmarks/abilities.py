"""Does each ability, item and ritual fire in the setting that `compare` gives it, and is having it no worse?

Names given on the command line are measured alone.
"""

import sys
from functools import cache
from typing import NamedTuple

from worldwalker_sim.analysis.balance.baseline import own_fight
from worldwalker_sim.analysis.balance.compare import candidates
from worldwalker_sim.analysis.intervals import z_for
from worldwalker_sim.engine.game import USED
from worldwalker_sim.engine.play import play
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.rulesets.worldwalker.abilities.catalogue import Catalogue

SHEET = dict.fromkeys(["melee", "ranged", "evasion", "fortitude"], "Good")
SHEET |= {"durability": "Tough", "endurance": "Fit", "weapon": "Sword", "armor": "Light Rigid"}
SCENARIO = {"rehearse": "no", "characters": {"Hero": SHEET, "Rival": SHEET}}
FIGHTS = 4_000
ENTRIES = {name: entry for name, entry in Catalogue().entries(None).items() if entry.form.status == "simulated"}
#: Wide enough that chance alone seldom makes any one of them look worse.
Z = z_for(len(ENTRIES))


class Measured(NamedTuple):
    is_passive: bool
    """At least in part, so that it can tell without a use being counted."""
    uses: float
    """In a fight, on average."""
    changed: float
    """The share of fights that end otherwise with it."""
    gain: float
    margin: float

    @property
    def is_worse(self):
        return self.gain + self.margin < 0

    def __str__(self):
        uses = "passive" if self.is_passive and not self.uses else f"{self.uses:.3f} uses"
        return f"{100 * self.gain:+.1f} ± {100 * self.margin:.1f} points, {uses}, changes {self.changed:.1%} of fights"


@cache
def played(cell):
    return play(cell.scenario.game(), 0, 0, FIGHTS, keep=True)


def measure(entry, trial):
    without, having = played(trial.before[0]), played(trial.after[0])
    old, new, side = without.kept, having.kept, trial.after[0].side
    gains = (new.result == side).astype(int) - (old.result == side)
    changed = (new.result != old.result) | (new.rounds != old.rounds) | (new.dead.sum(0) != old.dead.sum(0))
    uses = sum(n.sum() for key, n in having.counts.items() if key[0] == USED and key[1].split(" (")[0] == entry.name)
    margin = Z * gains.std() / FIGHTS**0.5
    return Measured(not entry.is_watched, uses / FIGHTS, changed.mean(), gains.mean(), margin)


def main(names):
    baseline = own_fight(load(SCENARIO), None)
    exceptions = {"Not measured": [], "Never fired": [], "Clearly worse to have": [], "Clearly worse over a day": []}
    unmeasured, idle, worse, worse_in_a_day = exceptions.values()
    for name in names:
        entry = ENTRIES[name]
        (candidate,) = candidates(baseline, entry.kind, [name])
        if not candidate.trial:
            (idle if candidate.is_untried else unmeasured).append(f"{name} ({candidate.note})")
            continue
        alone = measure(entry, candidate.trial)
        _, in_a_day = candidate.also.get("day", ("", None))
        day = measure(entry, in_a_day) if in_a_day else None
        print(f"{name}: {alone}" + (f"; over a day {day}" if day else ""), flush=True)
        worse += [f"{name} ({100 * alone.gain:+.1f})"] if alone.is_worse else []
        worse_in_a_day += [f"{name} ({100 * day.gain:+.1f})"] if day and day.is_worse else []
    print(f"\n{len(names)} simulated entries, {FIGHTS:,} fights with each and the same fights without")
    for heading, found in exceptions.items():
        print(f"{heading}: {', '.join(found) or 'none'}")


if __name__ == "__main__":
    main(sys.argv[1:] or list(ENTRIES))
