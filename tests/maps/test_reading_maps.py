"""Maps as people type them, and the mistakes that they make."""

import pytest
from program import data, refusal, text

from worldwalker_sim.rulesets.loading import load

SIDES = "sides:\n  Party: [Guard x2]\n  Foes: [Orc]\nrehearse: no\n"
CLEAN = "map: |\n  1.#.o\n  1.+2X\n"


def saved(tmp_path, written):
    (file := tmp_path / "fight.yaml").write_text(written, encoding="utf-8", newline="")
    return file


@pytest.mark.parametrize(
    "typed",
    [
        "map: |\n  1.#.O  \n\n  1.+2x\n\n",
        "map: |\n  1 . # . o\n  1 . + 2 X\n",
        "map: >\n  1.#.o\n  1.+2X\n",
        "Map: ['1.#.o', '1.+2X']\n",
        CLEAN.replace("\n", "\r\n"),
    ],
)
def test_a_map_is_the_same_however_it_is_typed(tmp_path, typed):
    clean, other = (data("replay", saved(tmp_path, SIDES + each), "--grid")["maps"] for each in (CLEAN, typed))
    assert clean == other
    assert clean


@pytest.mark.parametrize(
    ("written", "line", "cause"),
    [
        (SIDES + "map: |\n  1....\n  1..2\n  .....\n", 7, "ragged"),
        (SIDES + "map: |\n  1....\n  1.?.2\n", 7, "'?' at [2, 1] is an unknown sign"),
        (SIDES + "map: |\n  1...2\n", 5, "Party needs 2 starting squares"),
        (SIDES + "map:\n  #####\n  #112#\n", 5, "map: |"),
        (SIDES + "map: dorway\n", 5, "Did you mean 'doorway'?"),
        (SIDES + f"map: |\n  112{'.' * 58}\n", 5, "the limit is 60 by 60"),
        (SIDES.replace("[Orc]", "\n    Orc: {at: [2, 0]}") + CLEAN, 4, "in a wall"),
        (SIDES.replace("[Orc]", "\n    Orc: {at: [9, 0]}") + CLEAN, 4, "ends at [4, 1]"),
        (SIDES + "objective: {defeat: Ogre}\n", 5, "Nobody in the fight has this name"),
        (SIDES + "objective: {protect: Orc}\n", 5, "is not on the first side"),
        (SIDES + "objective: {escape: yes}\n", 5, "exit"),
        (SIDES + "characters:\n  Orc: {arrives: 2}\n", 6, "belongs under `sides`"),
        (SIDES.replace("[Orc]", "\n    Orc: {leader: yes}"), 4, "under `characters`"),
        (SIDES.replace("[Orc]", "{Orc: {count: 9, arrives: [1, 2]}}") + CLEAN, 5, "has room for 8"),
        (SIDES + "morale: {Fos: half down}\n", 5, "Did you mean 'Foes'?"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, written, line, cause):
    said = " ".join(refusal("encounter", saved(tmp_path, written)).split())
    assert cause in said
    assert f"line {line}" in said


def test_replay_draws_the_map(tmp_path):
    assert "#" in text("replay", saved(tmp_path, SIDES + CLEAN), "--grid").split("Round 1")[0]


@pytest.mark.parametrize("name", ["doorway", "corridor", "bridge", "hall"])
def test_a_preset_takes_a_crowd_and_is_shown_as_it_loads(tmp_path, name):
    assert load({"sides": {"Us": ["Guard x12"], "Them": ["Goblin x20"]}, "map": name}).game()
    assert "is valid" in text("validate", saved(tmp_path, SIDES + text("show", name)))
