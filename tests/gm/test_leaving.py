import pytest

import worldwalker_sim as ww

SHEETS = {
    "worldwalker": {"melee": "Good", "weapon": "Great Axe", "tactics": "plain"},
    "terra-incognita": {"melee": "Good", "weapon": "Saber", "tactics": "plain"},
    "gods-and-monsters": {"attack": 3, "damage": "d6", "survival": 3, "tactics": "plain"},
}


def fight(game, foes, **keys):
    characters = dict.fromkeys(("Ann", "Bob"), SHEETS[game])
    return {"ruleset": game, "characters": characters, "sides": {"Party": ["Ann"], "Foes": foes}, "distance": 1, **keys}


@pytest.mark.parametrize("game", SHEETS)
def test_a_foe_who_leaves_as_round_3_begins_has_to_be_survived_for_two(game):
    leaving = ww.duel(fight(game, {"Bob": {"leaves": 3}}), exact=True)
    surviving = ww.duel(fight(game, ["Bob"], objective={"survive": 2}), exact=True)
    assert 0.3 < leaving.sides[0]["win"] == pytest.approx(surviving.sides[0]["win"], abs=1e-12)
    assert max(each["rounds"] for each in leaving.lengths) == 2 and leaving.characters[1]["fates"]["fled"] > 0.1


@pytest.mark.parametrize("game", SHEETS)
def test_only_the_copies_named_leave_and_the_engines_agree(game):
    written = fight(game, [{"Bob": {"leaves": "round 2"}}, "Bob"])
    slow, fast = (ww.duel(written, fights=300, engine=engine).to_dict() for engine in ("numpy", "compiled"))
    assert slow == fast and "Leaving: Bob 1 before round 2." in " ".join(slow["findings"])
    assert 0.1 < slow["characters"][1]["fates"]["fled"] <= 0.5


def test_nobody_leaves_before_arriving():
    with pytest.raises(ww.Refusal, match="later than their first"):
        ww.duel(fight("worldwalker", {"Bob": {"arrives": 3, "leaves": 3}}))
