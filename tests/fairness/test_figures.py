"""Figures mean what they say: dropping, the other fates, and stalemates."""

import re

import pytest
from program import text

import worldwalker_sim as ww
from worldwalker_sim.engine import stalemates
from worldwalker_sim.engine.batch import STALEMATE
from worldwalker_sim.engine.exact import exact
from worldwalker_sim.engine.play import narrate, play
from worldwalker_sim.report.measures import NAMES
from worldwalker_sim.rulesets.loading import load

QUICK = {"fights": 400, "workers": 1, "what_ifs": False}


def by_name(result):
    return {each["name"]: each for each in result.characters}


def test_someone_who_is_healed_has_still_dropped():
    cast = {
        "Page": {"weapon": "Club"},
        "Leech": {"endurance": "Superhuman", "evasion": "Epic", "abilities": ["Healing Touch"]},
        "Raider": {"weapon": "Mace", "durability": "Frail", "tactics": {"based_on": "plain", "target": "Page"}},
    }
    written = {"characters": cast, "sides": {"Party": ["Page", "Leech", "Guard x2"], "Foes": ["Raider x2"]}}
    written["rehearse"] = "no"
    game, result = load(written).game(), ww.encounter(written, **QUICK | {"fights": 40})
    told = ["\n".join(line for _, line in narrate(game, 0, number).lines) for number in range(40)]
    dropped = r"(Page|Leech|Guard \d) (is out|collapses|is Crazed)"
    assert result.any_down == sum(bool(re.search(dropped, story)) for story in told) / 40
    assert (
        by_name(result)["Page"]["down"] == sum(bool(re.search("Page (is out|collapses)", story)) for story in told) / 40
    )
    assert result.any_down_at_end < result.any_down


def test_someone_who_recovers_between_encounters_has_still_dropped():
    tired = {"weapon": "Club", "endurance": "Feeble", "start": {"endurance_lost": 4}, "tactics": {"turn": ["sprint"]}}
    tired["initiative"] = "Transcendent"
    day = [{"foes": "Giant Rat", "distance": 30}, {"foes": "Giant Rat", "rest": "7 days", "distance": 1}]
    result = ww.encounter(
        {"characters": {"Runner": tired}, "sides": {"Party": ["Runner", "Troll"]}, "day": day}, **QUICK
    )
    assert by_name(result)["Runner"]["down"] == 1
    assert by_name(result)["Runner"]["fates"]["standing"] > 0.5
    assert by_name(result)["Giant Rat"]["fates"]["fled"] == 0


@pytest.mark.parametrize(("tactic", "fate"), [("flee_at", "fled"), ("surrender_at", "surrendered")])
@pytest.mark.parametrize("effort", [{"fights": 200}, {"exact": True}])
def test_leaving_the_fight_is_not_dropping(tactic, fate, effort):
    coward = {"start": {"wounds": ["Light"]}, "tactics": {"based_on": "plain", tactic: "Light"}}
    fight = {"characters": {"Coward": coward, "Dummy": {"tactics": {"turn": ["wait"]}}}}
    result = ww.encounter(fight, what_ifs=False, **effort)
    figures = [getattr(result, name) for name in ("any_down", "all_down", "any_down_at_end", "defeat")]
    assert figures == pytest.approx([0, 0, 1, 1])
    assert (by_name(result)["Coward"]["down"], by_name(result)["Coward"]["fates"][fate]) == pytest.approx((0, 1))
    assert re.search(r"ends\s+down,\s+fled\s+or\s+surrendered\s+(100|>98)%", result.render("table"))
    assert fate.capitalize() in ww.encounter(fight, what_ifs=False, full=True, **effort).render("table")


def test_the_spent_have_dropped_and_are_shown_as_spent():
    wall = {"armor": "Heavy Rigid", "ddf": 9, "fortitude": "Terrible", "tactics": {"turn": ["wait"]}}
    result = ww.encounter(
        {"characters": {"Wall": wall, "Pest": {"weapon": "Mace", "tactics": {"effects": "tire"}}}}, full=True, **QUICK
    )
    assert (
        result.any_down,
        by_name(result)["Wall"]["fates"]["spent"],
        by_name(result)["Wall"]["wounds"]["Unhurt"],
    ) == (1, 1, 1)
    assert re.search(r"Unhurt +Spent +Drops", result.render("table"))


def test_a_figure_has_one_name():
    fight = ("mob", "--fights", 100, "--workers", 1, "--set", "Rioter.count=3", "--format", "markdown")
    fight += ("--set", "rehearse=no", "--set", "everyone.tactics=plain", "--set", "max_rounds=2")
    shown = text("encounter", *fight)
    what_ifs = next(line for line in shown.splitlines() if line.startswith("| What if"))
    for measure in ("win", "any_down", "any_dead", "all_down"):
        assert f"| {NAMES[measure]} " in shown and NAMES[measure] in what_ifs
        assert NAMES[measure] in text("sweep", *fight, "--vary", "distance=2", "--measure", NAMES[measure])


def plated(ddf, **top):
    """A mace does 1d8 and a hit up to 6 more, so it does 14 at most, less 4 for the armor and the `ddf`."""
    own = {"weapon": "Mace", "armor": "Medium Rigid", "ddf": ddf, "experience": "Terrible", "tactics": "plain"}
    return {"characters": {"Ann": own, "Bob": own}, "rules": {"weapon_bonus": False}, **top}


class TestStalemates:
    def test_it_is_the_headline(self):
        result = ww.encounter(plated(12), **QUICK)
        assert (result.rating, result.danger) == ("Stalemate", "Trivial")
        assert result.findings[0].startswith("Stalemate")
        assert "stalemate" in ww.duel(plated(12), fights=50).findings[0]
        assert "stalemates" in ww.sweep(plated(12), {"Ann.melee": ["Fair"]}, fights=50, store="none").findings[0]

    def test_the_danger_is_not_hidden(self):
        written = plated(12) | {"sides": {"Party": ["Ann", "Giant Rat"], "Foes": ["Bob"]}}
        result = ww.encounter(written, **QUICK, set={"Bob.tactics.target": "Giant Rat"})
        assert result.any_down > 0.9
        assert (result.rating, result.danger) == ("Stalemate", "Hard")
        assert "The danger to Party is Hard" in result.findings[0]

    @pytest.mark.parametrize(
        "written",
        [
            # Only Scratches get through, and those never put anyone out.
            plated(8),
            {"ruleset": "terra-incognita", "characters": {name: {"tactics": {"take_zero": "always"}} for name in "AB"}},
            {"ruleset": "gods-and-monsters", "characters": {name: {"defense": 30, "weapon": "Bow"} for name in "AB"}},
        ],
    )
    def test_a_fight_that_can_lead_nowhere_is_called_off(self, written):
        story = narrate(load(written | {"max_rounds": 10_000}).game(), 0, 0)
        assert story.round == 200
        assert "Even with the best of luck" in story.lines[-1][1]

    @pytest.mark.parametrize(
        "written",
        [
            plated(5),
            # Only Tire can end it, and that is one effect among the many that are picked by lot.
            {
                "characters": {
                    name: {
                        "weapon": "Mace",
                        "ddf": 20,
                        "fortitude": "Legendary",
                        "tactics": {"based_on": "plain", "effects": "random"},
                    }
                    for name in "AB"
                }
            },
            # A hit by 5 or more goes on a stun, so only a narrower one wounds.
            {
                "characters": {
                    "Ann": {"melee": "Superb", "weapon": "Dagger", "ddf": 20, "tactics": {"effects": "stun"}},
                    "Bob": {"ddf": 6, "fortitude": "Legendary", "tactics": "plain"},
                }
            },
            {
                "characters": {
                    name: {
                        "weapon": "Mace",
                        "speed": "Terrible",
                        "tactics": {"turn": ["move closer", "attack", "wait"]},
                    }
                    for name in "AB"
                },
                "distance": 1000,
            },
            {
                "ruleset": "gods-and-monsters",
                "characters": {name: {"defense": 10, "damage": "d4", "survival": 30} for name in "AB"},
            },
        ],
    )
    def test_a_slow_fight_ends_as_if_played_out(self, written, monkeypatch):
        game = load(written | {"max_rounds": 400}).game()
        called = play(game, 0, 0, 100, keep=True)
        monkeypatch.setattr(stalemates, "call_off", lambda *_: None)
        played_out = play(game, 0, 0, 100, keep=True)
        assert (called.kept.result == played_out.kept.result).all()
        assert (called.kept.rounds == played_out.kept.rounds).all()
        assert ((played_out.kept.rounds > 200) & (played_out.kept.result != STALEMATE)).any()

    def test_simulated_and_exact_agree_on_a_long_fight(self):
        game = load(plated(5, max_rounds=400)).game()
        stalemate = exact(game).measure("stalemate")
        assert 0.05 < stalemate < 0.95
        assert play(game, 0, 0, 4000).measure("stalemate") / 4000 == pytest.approx(stalemate, abs=0.03)
