"""A tiny Worldwalker fight with scripted dice.

    fight = Stage(Ann=dict(weapon="Sword", abilities=["Power Attack"]), Bob=DUMMY)
    fight.turn("Ann", {"Ann attack": 1, "damage": 4})
    assert fight.wounds("Bob") == ["Serious"]

A roll that is not scripted is the middle face: on Fudge dice 0, or +1 with +M and -1 with -M.
Rolls are named by trait, or `attack`,
`evasion`, `block`, `damage`, `concealment`, `sanity`, `tie`; an ability's own by its name, or `<name> damage`.
"""

from scripted_dice import ScriptedDice

from worldwalker_sim.engine.batch import OPEN, RESULT, Batch
from worldwalker_sim.engine.game import USED
from worldwalker_sim.engine.story import Story
from worldwalker_sim.engine.values import one
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.rulesets.worldwalker.game import WorldwalkerGame
from worldwalker_sim.rulesets.worldwalker.model.ladder import WOUNDS
from worldwalker_sim.rulesets.worldwalker.reading.battle import read_battle
from worldwalker_sim.rulesets.worldwalker.rules import ground, points
from worldwalker_sim.rulesets.worldwalker.tactics.card import TacticsCard

DUMMY = {"tactics": "plain"}
ABILITIES_ONLY = {"based_on": "sensible", "effects": "damage", "block": "never"}
SWORD = {"weapon": "Sword", **DUMMY}
EVASIVE = {"evasion": "Transcendent", **DUMMY}


def hero(**sheet):
    return {"weapon": "Sword", "tactics": ABILITIES_ONLY, **sheet}


def doing(*actions, **more):
    """Tactics that take just these actions, or abilities, in a turn."""
    return {"based_on": "plain", "turn": [*actions, "wait"], **more}


class Stage:
    def __init__(self, scenario=None, opening=None, policy=TacticsCard, **characters):
        """`scenario` has further top-level keys, and `opening` scripts the rolls before the first round."""
        self.game = WorldwalkerGame(read_battle(load({"characters": characters, **(scenario or {})})), policy)
        self.names = [member.name for member in self.game.members]
        self.story = Story(self.names)
        self.fights = Batch(self.game.columns, 1, ScriptedDice(self.names, opening or {}), self.story)
        self.fights.counts = {}
        self.game.begin(self.fights.rows())

    def who(self, name):
        return self.fights.rows().who(self.names.index(name))

    def turn(self, name, dice=None):
        """Play one combatant's turn, whoever's turn it is. Every scripted roll must be asked for."""
        self.fights.chance = self.dice = ScriptedDice(self.names, dice or {})
        self.game.turn_of(self.who(name))
        unused = {key: left for key, left in self.dice.script.items() if left}
        assert not unused, f"never rolled: {unused}\n{self.told}"
        return self

    def end_round(self, dice=None):
        """End the round: surprise lapses and, in a day, a won encounter gives way to the next."""
        self.fights.chance = self.dice = ScriptedDice(self.names, dice or {})
        self.game.end_round(self.fights.rows())
        return self

    def get(self, name, column):
        return one(self.who(name).get(column))

    def set(self, name, **columns):
        for column, value in columns.items():
            self.who(name).set(column, value)
        return self

    def wounds(self, name):
        """The filled boxes, lightest first."""
        boxes = self.game.tables.wounds.states[self.get(name, "wounds")]
        return [WOUNDS[level] for level, filled in enumerate(boxes) for _ in range(filled)]

    def left(self, name, pool):
        return one(points.left(self.game.context(self.fights.rows()), self.who(name), pool))

    def square(self, name):
        corner = ground.corner(self.game.context(self.fights.rows()))
        return tuple(self.get(name, axis) + one(each) for axis, each in zip("xy", corner, strict=True))

    def gap(self, first, second):
        return max(abs(a - b) for a, b in zip(self.square(first), self.square(second), strict=True))

    def used(self, name, what):
        return int(self.fights.counts.get((USED, what), [0] * len(self.names))[self.names.index(name)])

    @property
    def order(self):
        return [self.names[one(self.fights.rows().who(slot).get("order"))] for slot in range(self.game.terms.turns)]

    @property
    def winner(self):
        result = one(self.fights.rows().get(RESULT))
        return None if result == OPEN else self.game.sides[result] if result >= 0 else "nobody"

    @property
    def told(self):
        return "\n".join(line for _, line in self.story.lines)
