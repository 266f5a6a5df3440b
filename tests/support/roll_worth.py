"""What a staged Worldwalker roll was worth, read from its result rather than from the reasons given for it."""

import re

from worldwalker_sim.rulesets.worldwalker.model.ladder import level_word

M = 0.5
LEVELS = {level_word(level): level for level in range(-15, 16)}


def worth(fight, name, purpose):
    """The level and modifiers of each such roll so far: Fair is 0, Good and -M is 1 - M. Its dice must be unscripted.

    Those dice show 0, or a whole level for an M, so half of what they show is taken off again.
    """
    rolls = re.findall(rf"{name} rolls {purpose}: .*dice ([+-]\d), for (.+)$", fight.told, re.MULTILINE)
    return [LEVELS[result] - int(dice) * M for dice, result in rolls]
