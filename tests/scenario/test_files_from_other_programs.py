import pytest
from writing import refusal, written

from worldwalker_sim.rulesets.loading import load


@pytest.mark.parametrize(("game", "key"), [("worldwalker", "melee"), ("terra-incognita", "strength")])
def test_whole_numbers_with_a_point(tmp_path, game, key):
    """pandas writes a column so as soon as it has an empty cell."""

    def characters(*levels):
        rows = "".join(f"A{number},{level}\n" for number, level in enumerate(levels))
        return load(written(tmp_path, f"Name,{key}\n{rows}", "party.csv"), ruleset=game, needs_sides=False).characters

    assert characters("2.0", "-1.00", "0.0") == characters("Great", "Mediocre", "Fair")


def test_half_a_level_is_refused(tmp_path):
    assert "'1.5'" in refusal(written(tmp_path, "Name,Melee\nA,1.5", "party.csv"), needs_sides=False)


def test_json_with_an_editors_comments(tmp_path):
    text = """\
        // Tonight's fight
        {
          "title": "See \\"this\\" // that", // the GM's
          // "max_rounds": 1,
          "max_rounds": 9
        }
        """
    scenario = load(written(tmp_path, text, "fight.json"), needs_sides=False)
    assert (scenario.data["title"], scenario.max_rounds) == ('See "this" // that', 9)
