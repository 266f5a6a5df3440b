"""Changing a file's values while the rest stays as it was typed."""

import json
import random
import re

import pytest
import yaml

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets import NAMES
from worldwalker_sim.rulesets.contract.ruleset import find_ruleset
from worldwalker_sim.rulesets.loading import examples
from worldwalker_sim.scenario.rewriting import data_of, rewritten

TEXT = """\
# Tonight
characters:
  Ann:   # the captain
    melee:   Great    # since the duel
    abilities: [Cleave,  Dodge]
    # start: {wounds: [Light]}

  Bo: {melee: Fair, weapon: 'Sword'}
# The end
"""
ANN, BO = {"melee": "Great", "abilities": ["Cleave", "Dodge"]}, {"melee": "Fair", "weapon": "Sword"}


@pytest.mark.parametrize(
    ("characters", "old", "new"),
    [
        ({"Ann": ANN | {"melee": "Good"}, "Bo": BO}, "melee:   Great ", "melee: Good "),
        ({"Ann": ANN | {"abilities": ["Cleave", "Dodge", "Rage"]}, "Bo": BO}, "Dodge]", "Dodge, Rage]"),
        ({"Ann": ANN | {"abilities": ["Dodge"]}, "Bo": BO}, "Cleave,  ", ""),
        ({"Ann": {"abilities": ANN["abilities"]}, "Bo": BO}, "melee:   Great    #", "#"),
        ({"Ann": ANN | {"scale": 2}, "Bo": BO}, "Dodge]\n", "Dodge]\n    scale: 2\n"),
        ({"Ann": ANN, "Bo": BO | {"npc": True}}, "'Sword'}", "'Sword', npc: yes}"),
        ({"Cy": ANN, "Bo": BO}, "Ann:", "Cy:"),
        ({"Ann": ANN, "Bo": BO, "null": {"notes": "a, b"}}, "# The end", "\n  'null': {notes: 'a, b'}\n# The end"),
    ],
)
def test_only_what_differs_is_written_again(characters, old, new):
    assert rewritten(TEXT, {"characters": characters}) == TEXT.replace(old, new)


def test_the_comments_of_what_is_removed_stay():
    left = rewritten(TEXT, {"characters": {"Bo": BO}})
    assert yaml.safe_load(left) == {"characters": {"Bo": BO}}
    assert re.findall("#.*", left) == re.findall("#.*", TEXT)


def test_a_maps_walls_are_not_taken_for_comments():
    text = "map: |  # the cellar\n  ###\n  #1#\ntitle: x\n"
    assert rewritten(text, {"map": "###\n#2#\n", "title": "x"}) == "# the cellar\nmap: |\n  ###\n  #2#\ntitle: x\n"


def test_json_stays_json():
    changed = rewritten('{\n  "characters": {"Ann": {"scale": 1}}\n}', {"characters": {"Ann": {"scale": 1}, "Bö": {}}})
    assert json.loads(changed) == {"characters": {"Ann": {"scale": 1}, "Bö": {}}}


def test_a_change_to_one_that_others_copy_is_for_that_one_alone():
    text = "a: &orc {melee: Good}\nb: *orc\nc:\n  <<: *orc\n  scale: 1\n"
    wanted = {"a": {"melee": "Poor"}, "b": {"melee": "Good"}, "c": {"scale": "1", "melee": "Good"}}
    assert yaml.load(rewritten(text, wanted), yaml.BaseLoader) == wanted


def test_what_cannot_be_done_cleanly_is_refused():
    with pytest.raises(Refusal, match="in the file's text"):
        rewritten("a: &orc {melee: Good}\nb: *orc\n", {"b": {"melee": "Good"}})


ODD = ["a: b", "#1", "[x", "null", "007", "é😀", "'Tis", "- x", "x, y", "two\nlines", "##\n#.\n", " ", "*", "{}", "שרה"]
FILES = [
    *(file.read_text(encoding="utf-8") for file in examples().values()),
    *(find_ruleset(name).starter(party) for name in NAMES for party in (False, True)),
    "day:\n- foes: # first\n  - Orc\n  - Ogre: 2 # big\n  rest: none\n- [Rat: 3, # many\n   Wolf]\n",
]


def at_random(value, dice, depth=0):
    """One thing somewhere in it is replaced, added or removed."""
    other = dice.choice([dice.choice(ODD), dice.sample(ODD, 2), {"k": dice.choice(ODD), "m": {"n": [{"o": "p"}]}}])
    if not isinstance(value, dict | list) or not value or (depth and dice.random() < 0.1):
        return other
    items, at = list(value.items() if isinstance(value, dict) else enumerate(value)), dice.randrange(len(value))
    match dice.choice(["add", "remove", *["deeper"] * 4]):
        case "add":
            items.insert(at + dice.randrange(2), (dice.choice(ODD[:9]) + str(dice.random()), other))
        case "remove" if depth or items[1:]:
            del items[at]
        case _:
            items[at] = items[at][0], at_random(items[at][1], dice, depth + 1)
    return dict(items) if isinstance(value, dict) else [item for _, item in items]


@pytest.mark.parametrize("seed", range(4))
def test_any_change_reads_back_and_loses_no_comment(seed):
    dice = random.Random(seed)
    for text in FILES:
        comments = re.findall(r"(?:^| )(# [a-zA-Z].*)", text, re.MULTILINE)
        for _ in range(3):
            wanted = at_random(data_of(text), dice)
            text = rewritten(text, wanted)
            assert yaml.load(text, yaml.BaseLoader) == wanted
            assert [comment for comment in comments if comment.rstrip() not in text] == []
