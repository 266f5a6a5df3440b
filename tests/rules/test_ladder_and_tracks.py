"""The book's printed examples of modifiers and tracks."""

from collections import Counter

import pytest

from worldwalker_sim.dice.die import EVEN, MINUS_M, PLUS_M
from worldwalker_sim.rulesets.worldwalker.model.house_rules import HouseRules
from worldwalker_sim.rulesets.worldwalker.model.ladder import WOUNDS
from worldwalker_sim.rulesets.worldwalker.rules import tracks
from worldwalker_sim.rulesets.worldwalker.rules.modifiers import Mods, fudge_die, split

RULINGS = HouseRules()
HALVES = {"+M": 1, "-M": -1, "0": 0}


def halves(words):
    return [HALVES[word] if word in HALVES else 2 * int(word) for word in words.split()]


def stacked(words, rules=RULINGS):
    mods = Mods()
    for each in halves(words):
        mods.add(each)
    return mods.halves(rules)


@pytest.mark.parametrize(
    ("given", "net"),
    [
        *[("+M +M", "+1"), ("+1 +1", "+2"), ("+2 +2", "+3"), ("+3 +3", "+4"), ("+4 +4", "+5")],
        *[("+2 +1", "+2"), ("+2 +1 +1", "+3"), ("+M +1 +2", "+2"), ("+2 -1", "+1"), ("+1 -M", "+M")],
        *[("+1 +1 +1", "+2"), ("+M +M +1", "+2"), ("-1 -M", "-1"), ("+2 -M", "+1 +M"), ("-1 +M", "-M")],
    ],
)
def test_modifiers_pair_up(given, net):
    assert stacked(given) == sum(halves(net))


def test_penalties_can_add_instead():
    assert stacked("-1 -1 -1 -M", HouseRules(penalties="add")) == -7


@pytest.mark.parametrize(
    ("net", "parts"), [(3, (1, PLUS_M)), (-3, (-1, MINUS_M)), (-4, (-2, EVEN)), (-1, (0, MINUS_M))]
)
def test_a_modifier_is_whole_steps_and_one_m(net, parts):
    assert split(net) == parts


def test_the_dice_with_a_minor_bonus():
    counts = Counter(fudge_die(RULINGS).faces[PLUS_M].tolist())
    assert [counts[total] for total in range(-3, 5)] == [1, 4, 10, 17, 22, 18, 8, 1]


@pytest.mark.parametrize(
    ("reading", "worth"), [("blank a die", 65 / 81), ("half a level", 0.5), ("reroll a die", 65 / 81)]
)
def test_what_a_minor_bonus_is_worth(reading, worth):
    faces = fudge_die(HouseRules(minor_modifier=reading)).faces
    assert faces.mean(axis=1).tolist() == pytest.approx([-worth, 0, worth])


def test_standard_durability():
    wounds = [WOUNDS[tracks.severity(RULINGS, 1, damage)] for damage in (-3, 0, 1, 2, 3, 4, 5, 7, 9, 10, 11, 90)]
    expected = "Unhurt Unhurt Scratch Scratch Light Light Serious Critical Incapacitated Incapacitated"
    assert wounds == [*expected.split(), "Near Death", "Near Death"]


@pytest.mark.parametrize(("durability", "light", "near_death"), [(n, 2 + n, 10 + n) for n in range(6)])
def test_each_durability(durability, light, near_death):
    severities = [tracks.severity(RULINGS, durability, d) for d in (light - 1, light, near_death - 1, near_death)]
    assert severities == [1, 2, 5, 6]


def marked(wounds, **rules):
    track = tracks.wound_track(HouseRules(**rules))
    state = track.state_of(WOUNDS.index(wound) for wound in wounds.split())
    boxes = " ".join(WOUNDS[level] for level, filled in enumerate(track.states[state]) for _ in range(filled))
    return boxes, track.penalty[0, state]


@pytest.mark.parametrize(
    ("wounds", "rules", "boxes", "penalty"),
    [
        ("Scratch " * 3, {}, "Scratch Scratch Scratch", 0),
        ("Scratch " * 4, {}, "Light", -1),
        ("Scratch " * 4, {"fourth_scratch": 3}, "Serious", -2),
        ("Light Light Light", {}, "Light Serious Critical", -4),
        ("Light Serious Critical " + "Scratch " * 4, {}, "Light Serious Critical", -4),
        ("Critical Critical", {}, "Critical Incapacitated", -4),
        ("Light Light", {"filled_box": "lost"}, "Light", -1),
        ("Light Serious", {"track_penalty": "add"}, "Light Serious", -3),
        ("Light Light", {"wound_boxes": (3, 2, 1, 1, 1, 1)}, "Light Light", -1),
    ],
)
def test_wounds_roll_up(wounds, rules, boxes, penalty):
    assert marked(wounds, **rules) == (boxes, penalty)


def test_pips_and_their_penalties():
    assert [len(tracks.pip_levels(grade)) for grade in range(6)] == [5, 6, 7, 8, 9, 10]
    assert tracks.pip_penalties(RULINGS, RULINGS.fatigue_penalties)[3, :8].tolist() == [0, 0, 0, 0, -1, -1, -2, -4]
    assert tracks.pip_penalties(RULINGS, RULINGS.sanity_penalties)[1, :5].tolist() == [0, 0, 0, -2, -4]
