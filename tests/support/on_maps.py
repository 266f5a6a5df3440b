"""Fights on small maps, on which A, C and D are Ann, Cy and Di, against B, E and F: Bob, Eve and Fay."""

from lineups import FRIENDS, SQUARES
from staging import DUMMY, Stage

from worldwalker_sim.engine.play import play
from worldwalker_sim.rulesets.loading import load

INITIALS = {name[0]: name for name in SQUARES}


def written(drawing, top=None, **people):
    """Everyone is `plain` and has a mace, unless its sheet says otherwise."""
    rows = drawing.split()
    at = {INITIALS[sign]: [x, y] for y, row in enumerate(rows) for x, sign in enumerate(row) if sign in INITIALS}
    sides = {
        side: {name: {"at": square} for name, square in at.items() if (name in FRIENDS) is ours}
        for side, ours in (("Us", True), ("Them", False))
    }
    floor = "\n".join(rows).translate(str.maketrans(dict.fromkeys(INITIALS, "."))) + "\n"
    sheets = {name: {"weapon": "Mace", **DUMMY, **people.get(name, {})} for name in at}
    return {"characters": sheets, "sides": sides, "map": floor, "rehearse": False, **(top or {})}


def staged(drawing, top=None, **people):
    scenario = written(drawing, top, **people)
    return Stage({key: value for key, value in scenario.items() if key != "characters"}, **scenario["characters"])


def played(scenario, fights=300, seed=1):
    return play(load(scenario).game(), seed, 0, fights)
