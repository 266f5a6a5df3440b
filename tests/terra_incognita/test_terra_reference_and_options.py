"""The chart, the forms, and what the commands that play no fight are given."""

import pytest
import yaml
from terra_stage import odds, scenario

from worldwalker_sim import sweep
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.rulesets.terra_incognita import RULESET
from worldwalker_sim.rulesets.terra_incognita.reading.gear import WeaponForm, book_gear, carried, gear_of

BUILT_AS = {
    "handgun small": "Mauser C96, Walther PPK, Tokarev",
    "handgun medium": "Luger, Walther P38, FN HP35, Webley",
    "handgun large": "Colt",
    "smg medium": "MP40, Sten, PPSh 41",
    "smg large": "Thompson, Grease Gun",
    "carbine medium": "M-1 Carbine, Stgw44",
    "rifle medium": "K98k, Lee-Enfield, M-1903, G43, Garand, SVT 40, FG42, Lewis, Bren, BAR, RP DP, MG34, MG42, "
    "Vickers, M-1919A4",
    "rifle magnum": "Boys",
}
DUEL = {"A": {"melee": "Good", "weapon": "Saber"}, "B": {"weapon": "Spear"}}


def test_the_firearms_follow_the_formula():
    weapons, checked = book_gear().weapons, 0
    for build, names in BUILT_AS.items():
        built = carried(weapons, WeaponForm(**dict(zip(("gun", "load"), build.split(), strict=True))))
        for charted in map(weapons.named, names.split(", ")):
            assert (charted.odf, charted.range) == (built.odf, built.range), charted.name
            checked += 1
    assert checked == 31
    assert [(weapons.named(name).odf, weapons.named(name).range) for name in ("PzB39", "M-2HB")] == [(7, 90), (8, 85)]
    assert len(weapons.pieces) == 1 + 8 + 33 + 3


@pytest.mark.parametrize(
    ("name", "size", "sharp"),
    [("Brass Knuckles", "small", False), ("Knife", "small", True), ("Club", "medium", False), ("Spear", "large", True)],
)
def test_the_hand_weapons_follow_the_formula(name, size, sharp):
    weapons = book_gear().weapons
    assert carried(weapons, WeaponForm(size=size, sharp=sharp)).odf == weapons.named(name).odf


def test_changes_and_homebrew():
    gear = gear_of(
        scenario(
            DUEL,
            changes={"weapons": {"sword": {"odf": 5}}},
            weapons={"Heirloom": {"based_on": "Saber"}},
            armor={"Cuirass": {"weight": "heavy", "metal": "yes", "rigid": "yes"}},
        )
    )
    assert (gear.weapons.named("Heirloom").odf, gear.armor.named("Cuirass").ddf) == (5, 5)
    assert book_gear().weapons.named("Saber").odf == 3


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ({"weapon": "Lugger"}, "Did you mean 'Luger P08'"),
        ({"melee": "Legendary"}, "Unknown level"),
        ({"melee": "Superb+4"}, "too far off the ladder"),
        ({"weapon": {"odf": 200}}, "out of range"),
        ({"weapon": {"gun": "rifle"}}, "both `gun` and `load`"),
        ({"weapon": {"odf": 3, "shots": 6}}, "Give it a `range`"),
        ({"weapon": {"based_on": "MP40", "shots": 10}}, "at least 15"),
        ({"weapon": "Luger", "start": {"loaded": 9}}, "holds only 8"),
        ({"backup": "Luger"}, "for close combat"),
        ({"armor": ["Steel Helmet", "helmet"]}, "worn twice"),
        ({"tactics": {"spare": True, "called": "head"}}, "must be `called` at"),
        ({"evasion": "Good"}, "Worldwalker"),
        ({"verve": 5}, "Gods & Monsters"),
    ],
)
def test_refusals_name_the_cause(sheet, words):
    with pytest.raises(Refusal, match=words):
        scenario({"A": sheet, "B": {}})


def test_squares_are_refused():
    with pytest.raises(Refusal, match="Squares belong to Worldwalker"):
        scenario(DUEL, sides={"Us": {"A": {"at": [0, 0]}}, "Them": {"B": {"at": [3, 0]}}})


def test_keys_without_effect_are_reported():
    notes = " ".join(scenario({"A": {"weapon": "Luger", "gifts": ["Luck"]}, "B": {"ammo": 3}}).game().notes)
    assert all(words in notes for words in ("untrained", "Luck: not simulated", "B has no gun"))


@pytest.mark.parametrize(
    ("roll", "ways"),
    [
        ("Good vs Hard", 50),
        ("good +1 VS daunting", 50),
        ("Fair, half time vs Average", 31),
        ("Fair, quarter time vs Average", 15),
        ("Fair, double time vs Average", 66),
        ("Fair, 4x time vs Average", 66),
        ("Fair, 8x time vs Average", 76),
        ("Fair vs long range +1", 15),
        ("Good, taking 0 vs Hard", 81),
    ],
)
def test_unopposed_odds(roll, ways):
    assert odds(roll).chances["Success"] == pytest.approx(ways / 81)


def test_opposed_odds_and_plain_dice():
    assert odds("Poor vs Poor").chances["Melee hit"] == pytest.approx(2433 / 6561)
    assert odds("Great vs Average").chances["Critical success"] == pytest.approx(15 / 81)
    assert odds("2d6").results.mean == 7


@pytest.mark.parametrize("roll", ["Good+M", "Grate vs Good", "Good vs Impossible", "Good vs Fair vs Poor", "Hard", ""])
def test_bad_rolls_are_refused(roll):
    with pytest.raises(Refusal):
        odds(roll)


def test_tables():
    reference, blank = RULESET.reference, scenario(DUEL)

    def row(name, cell, **assumed):
        make, defaults = reference.tables[name]
        table = make({**defaults, **assumed}, blank)
        return next(row for row in table.rows if (row[table.down], row[table.across]) == cell)

    assert row("hits", ("Good", "Fair"))["hit"] == pytest.approx(3833 / 6561)
    assert row("shots", ("Good", "long"))["hit"] == pytest.approx(50 / 81)
    luger = row("wounds", ("Luger P08", "none"), per="attack")
    assert [luger[key] * 81 for key in ("hurt", "very_hurt", "near_death", "wounded")] == pytest.approx([35, 14, 1, 50])


def test_everything_shown_loads_back():
    reference, blank = RULESET.reference, scenario(DUEL)
    for kind in reference.listings:
        for entry in reference.entries(kind, blank):
            again = load({"ruleset": RULESET.name, **entry.fragment}, needs_sides=False)
            if kind in ("weapons", "armor"):
                assert getattr(gear_of(again), kind).named(entry.name) == getattr(gear_of(blank), kind).named(
                    entry.name
                )
    assert len(load(yaml.safe_load(RULESET.starter())).game().members) == 2


def test_a_sweep_over_guns_starts_each_one_full():
    cast = {"A": {"ranged": "Good", "weapon": "MP40", "start": {"loaded": 30}}, "B": {}}
    found = sweep({"ruleset": "terra-incognita", "characters": cast}, "A.weapon=Luger,Webley", fights=10, store="none")
    assert list(found.rows["note"]) == ["starts fully loaded"] * 2


def test_a_sweep_over_the_rounds_loaded_keeps_them():
    fight = scenario({"A": {"weapon": "MP40", "start": {"loaded": 30}}, "B": {}})
    edits = {("characters", "A", "weapon"): "Luger", ("characters", "A", "start", "loaded"): 2}
    assert RULESET.options.made_legal(fight, edits) == (edits, "")


def test_every_option_makes_a_playable_scenario():
    gunner = {"ranged": "Good", "weapon": "MP40", "fudge_points": 1, "start": {"loaded": 30}}
    fight, offered = scenario({"A": gunner, "B": {}}), RULESET.options
    for kind in offered.kinds:
        options = [option for option in offered.of_kind(kind, fight, "A") if not option.not_applicable]
        assert options
        for option in options:
            (option.setting.scenario if option.setting else fight).changed(option.edits).game()


def test_traits_are_priced_in_fudge_points():
    options = RULESET.options.of_kind("advancement", scenario(DUEL), "A", ["melee", "dodge", "strength"])
    assert [(option.note, option.cost) for option in options] == [
        ("Good to Great", 4),
        ("Poor to Mediocre", 1),
        ("Fair to Good", 6),
    ]
