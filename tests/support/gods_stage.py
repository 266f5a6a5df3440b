"""Staged Gods & Monsters fights: a few stat blocks, scripted dice, and the rounds played one by one."""

import re

from scripted_dice import ScriptedDice

from worldwalker_sim.engine.batch import RESULT, Batch
from worldwalker_sim.engine.play import play_round
from worldwalker_sim.engine.story import Story
from worldwalker_sim.engine.values import one
from worldwalker_sim.rulesets.gods_and_monsters.game import GodsGame
from worldwalker_sim.rulesets.gods_and_monsters.reading.battle import read_battle, read_characters
from worldwalker_sim.rulesets.gods_and_monsters.reference.odds import read_odds
from worldwalker_sim.rulesets.gods_and_monsters.tactics.presets import Presets
from worldwalker_sim.rulesets.loading import load

BLOCK = {"attack": 0, "damage": "d8", "survival": 50, "fortitude": 10, "endurance": 15, "tactics": "plain"}


def block(tactics=None, **keys):
    """A plain stat block that hits on 11. A named weapon replaces its damage."""
    merged = BLOCK | ({"damage": None} if "weapon" in keys else {}) | keys
    merged |= {"tactics": {"based_on": "plain", **tactics}} if tactics else {}
    return {key: value for key, value in merged.items() if value is not None}


def chances(roll):
    return read_odds(roll, load(ruleset="gods-and-monsters", needs_sides=False)).chances


def scenario(characters, **keys):
    return load({"ruleset": "gods-and-monsters", "characters": characters, **keys})


def sheet(**character):
    return read_characters(scenario({"A": character, "B": {}}), ["A"])[0][0]


class Stage:
    """Attacks that the script leaves out miss; any other d20 that it leaves out shows 10."""

    def __init__(self, characters, script=None, policy=Presets, **keys):
        self.game = GodsGame(read_battle(scenario(characters, **keys)), policy)
        self.names = [member.name for member in self.game.members]
        self.dice = ScriptedDice(self.names, {"attack": [20] * 200} | (script or {}))
        self.fights = Batch(self.game.columns, 1, self.dice, Story(self.names))
        self.fights.counts = {}
        self.game.begin(self.fights.rows())

    def play(self, rounds=1):
        for _ in range(rounds):
            self.fights.story.round += 1
            play_round(self.game, self.fights, self.fights.story.round)
        return self

    def get(self, name, *columns):
        values = [one(self.fights.rows().who(self.names.index(name)).get(column)) for column in columns]
        return tuple(values) if columns[1:] else values[0]

    def needs(self, name, purpose="attack"):
        """The number needed by each such roll so far."""
        told = "\n".join(line for _, line in self.fights.story.lines)
        return [int(need) for need in re.findall(rf" {name}'s {purpose} roll needs (-?\d+)", told)]

    def told(self, words):
        return any(words in line for _, line in self.fights.story.lines)

    def harm(self, name):
        return self.game.harm_levels[one(self.game.ending(self.fights.rows()).harm[self.names.index(name)])]

    def counted(self, name, *key):
        return self.fights.counts[key][self.names.index(name)]

    @property
    def result(self):
        return one(self.fights.rows().get(RESULT))
