"""Staged fights on given squares. Ann, Cy and Di are on one side, and Bob, Eve and Fay on the other.

Everyone has a mace (1d8, with no bonus against the unarmored), so with no dice scripted Fair hits Fair by 0 for
4 damage; a foe between two is flanked, so its unscripted Evasion dice show -1.
On the Standard track 1-2 is a Scratch, 3-4 Light, 5-6 Serious, 7-8 Critical, 9-10 Incapacitated.
"""

import re

from staging import ABILITIES_ONLY, DUMMY, Stage

from worldwalker_sim.rulesets.worldwalker.model.ladder import WOUNDS
from worldwalker_sim.rulesets.worldwalker.rules import harm

SQUARES = {"Ann": (0, 0), "Cy": (0, 1), "Di": (-1, 0), "Bob": (1, 0), "Eve": (1, 1), "Fay": (1, -1)}
FRIENDS = ("Ann", "Cy", "Di")


def having(name, kind="abilities", use=None, tactics=None, **sheet):
    """Someone who has an entry and plays it by its own condition, or by `use`. It never charges or Blocks."""
    plays = {**ABILITIES_ONLY, "manoeuvres": "no", **({"use": {name.split(" (")[0]: use}} if use else {})}
    return {kind: [name], "tactics": plays | (tactics or {}), **sheet}


def lineup(dice=None, teamwork=0, their_teamwork=0, rules=None, rest=None, **people):
    """Bob is always there. With `rest`, he is the first encounter of a day, and Fay the second."""
    people = {"Bob": {}, **people, **({"Fay": people.get("Fay", {})} if rest else {})}
    squares = {name: {"at": list(sheet.get("at", SQUARES[name]))} for name, sheet in people.items()}
    sheets = {
        name: {"weapon": "Mace", **DUMMY, **{key: value for key, value in sheet.items() if key != "at"}}
        for name, sheet in people.items()
    }
    sheets = {name: {key: value for key, value in sheet.items() if value is not None} for name, sheet in sheets.items()}
    friends, foes = ({name: at for name, at in squares.items() if (name in FRIENDS) is ours} for ours in (True, False))
    top = {"sides": {"Us": friends, "Them": foes}}
    if rest:
        top = {
            "sides": {"Us": list(friends)},
            "distance": 1,
            "day": [{"foes": ["Bob"]}, {"foes": ["Fay"], "rest": rest}],
        }
    fight = Stage({**top, "rules": rules or {}}, dice, **sheets)
    for name, points in (("Ann", teamwork), ("Bob", their_teamwork)):
        if points:
            fight.set(fight.names[fight.game.sheets.captain[fight.names.index(name)]], teamwork=points)
    return fight


def hurt(*wounds, **start):
    return {"start": {"wounds": list(wounds), **start}}


def wound(fight, name, severity):
    """Mark a wound that no staged attack could give in one blow."""
    scene = fight.game.context(fight.fights.rows())
    victim = scene.who(fight.names.index(name))
    harm.wound(scene, victim, WOUNDS.index(severity), victim)
    return fight


def dealt(fight):
    """The damage of each hit so far, after DDF."""
    return [int(damage) for damage in re.findall(r"^ *damage.* makes (\d+)$", fight.told, re.MULTILINE)]


def next_encounter(fight):
    """Ann fells Bob, with 8 on the die and 3 from the margin, and the party rests."""
    return fight.turn("Ann", {"Ann attack": 3, "damage": 8}).end_round()


def lucky(points=1):
    return {"start": {"fudge_points": points}}


def buying(effect):
    return {"tactics": {"based_on": "plain", "effects": effect}}


MISS = {"attack": -4}
PRACTISED, HEROIC = {"experience": "Poor"}, {"heroism": "Poor"}
#: Keeps its points from plain bonuses, so that they are there for the ability.
THRIFTY = {"points": "thrifty"}
AT_CY = {"tactics": {"based_on": "plain", "target": "Cy"}}
ARCHER = {"weapon": "Sling", "at": (4, 0)}
WIZARD = having("Mystic Missile", use="always", weapon="Unarmed")
