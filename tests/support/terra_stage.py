"""Staged Terra Incognita fights with scripted dice. Everyone is `plain` unless the test says otherwise."""

from scripted_dice import ScriptedDice

from worldwalker_sim.engine.batch import RESULT, Batch
from worldwalker_sim.engine.play import play_round
from worldwalker_sim.engine.story import Story
from worldwalker_sim.engine.values import one
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.rulesets.terra_incognita import RULESET
from worldwalker_sim.rulesets.terra_incognita.game import TerraGame
from worldwalker_sim.rulesets.terra_incognita.reading.battle import read_battle
from worldwalker_sim.rulesets.terra_incognita.tactics.presets import Presets


def plain(**changes):
    return {"tactics": {"based_on": "plain", **changes}}


def scenario(characters, **settings):
    cast = {name: plain() | sheet for name, sheet in characters.items()}
    return load({"ruleset": "terra-incognita", "characters": cast, **settings})


def odds(roll):
    return RULESET.reference.odds(roll, scenario({"A": {}, "B": {}}))


class Stage:
    def __init__(self, characters, opening=None, policy=Presets, **settings):
        self.game = TerraGame(read_battle(scenario(characters, **settings)), policy)
        self.names = [member.name for member in self.game.members]
        self.story = Story(self.names)
        self.fights = Batch(self.game.columns, 1, ScriptedDice(self.names, opening or {}), self.story)
        self.game.begin(self.fights.rows())

    def round(self, script=None, times=1):
        """Play with these dice, by "<name> <purpose>". Others come up 0, and a scripted die must be rolled."""
        for _ in range(times):
            self.fights.chance = dice = ScriptedDice(self.names, script or {})
            self.story.round += 1
            play_round(self.game, self.fights, self.story.round)
            assert not any(dice.script.values()), f"never rolled: {dice.script}"
        return self

    @property
    def rolled(self):
        return self.fights.chance.rolled

    @property
    def result(self):
        return one(self.fights.rows().get(RESULT))

    @property
    def text(self):
        return "\n".join(line for _, line in self.story.lines)

    def harm(self, name):
        return self.game.harm_levels[one(self.game.ending(self.fights.rows()).harm[self.names.index(name)])]

    def harms(self):
        return [self.harm(name) for name in self.names]

    def state(self, name, column):
        return one(self.fights.rows().who(self.names.index(name)).get(column))
