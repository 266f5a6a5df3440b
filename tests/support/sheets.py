"""Reading small Worldwalker scenarios without playing them."""

from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.rulesets.worldwalker.reading.battle import read_battle


def duel_of(knight, raider=None, **more):
    return load({"characters": {"Knight": knight, "Raider": raider or {}}, **more})


def sheet_of(knight, **more):
    return read_battle(duel_of(knight, **more)).sheets[0]
