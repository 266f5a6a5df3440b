"""Moves that no choice among the rules of thumb could make, and the creatures that make none."""

import re

import pytest

import worldwalker_sim as ww
from worldwalker_sim.engine.play import narrate, play
from worldwalker_sim.rulesets.loading import load

FLIGHT = {"rules": [{"grants": "untargetable", "if": "not foe.shoots"}]}
IDLE = {"tactics": {"turn": ["dodge"]}}


def told(written, number=0, last_round=200):
    story = narrate(load(written).game(), 0, number)
    return "\n".join(line for round_, line in story.lines if round_ <= last_round)


@pytest.mark.parametrize("foes", [["Bat"], ["Bat x2"]])
@pytest.mark.parametrize("tactics", ["sensible", {"weapon": "Mace"}])
def test_against_a_flyer_a_missile_weapon_is_drawn_and_kept(foes, tactics):
    ann = {
        "melee": "Superb",
        "ranged": "Good",
        "weapon": "Mace",
        "spare_weapons": ["Club", "Shortbow"],
        "tactics": tactics,
    }
    cast = {"Ann": ann, "Bat": {"abilities": ["Flight"], **IDLE}}
    story = told(
        {"abilities": {"Flight": FLIGHT}, "characters": cast, "sides": {"A": ["Ann"], "B": foes}, "distance": 1}
    )
    assert re.findall("Ann changes to (.*)", story) == ["Shortbow"] and "is out" in story


def test_the_weapon_that_tactics_name_is_drawn_and_kept():
    ann = {"weapon": "Great Axe", "spare_weapons": ["Club"], "tactics": {"weapon": "club"}}
    assert re.findall("Ann changes to (.*)", told({"characters": {"Ann": ann, "Bob": IDLE}})) == ["Club"]


def test_fists_can_be_the_weapon_that_tactics_name():
    ann = {"weapon": "Longbow", "tactics": {"weapon": "unarmed"}}
    assert re.findall("Ann changes to (.*)", told({"characters": {"Ann": ann, "Bob": IDLE}})) == ["Unarmed"]


@pytest.mark.parametrize(("weapon", "spare"), [("Dagger", "Sword"), ("Crossbow", "Mace"), ("Bola", "Dagger")])
def test_a_spare_that_is_never_drawn_changes_no_fight(weapon, spare):
    def fights(**more):
        ann = {"weapon": weapon, "melee": "Great", **more}
        bob = {"weapon": "Short Sword", "melee": "Great", "armor": "Heavy Rigid"}
        game = load({"characters": {"Ann": ann, "Bob": bob}, "max_rounds": 20}).game()
        return [line.tolist() for line in play(game, 0, 0, 200, keep=True).kept.lines]

    assert fights(spare_weapons=[spare], tactics={"draw": {spare: "never"}}) == fights()
    assert fights(spare_weapons=[spare]) != fights()


def test_a_weapon_or_effect_that_tactics_misname_is_refused_and_one_not_carried_is_warned_of():
    def duel(**tactics):
        return ww.duel({"characters": {"Ann": {"tactics": tactics}, "Bob": {}}, "rehearse": "no"}, fights=1)

    with pytest.raises(ww.Refusal, match="Longbow"):
        duel(weapon="Longbwo")
    with pytest.raises(ww.Refusal, match="disarm"):
        duel(buy={"Disram": "never"})
    with pytest.raises(ww.Refusal, match="Javelin"):
        duel(draw={"Javlin": "never"})
    assert "does not carry" in duel(weapon="Longbow").warnings[0]


def test_a_healer_treats_someone_near_death():
    page = {"durability": "Frail", "evasion": "Terrible", "initiative": "Terrible", **IDLE}
    cast = {"Leech": {"abilities": ["Healing Touch"], "durability": "Superhuman"}, "Page": page}
    cast |= {"Ogre": {"initiative": "Transcendent", "tactics": {"based_on": "plain", "target": "Page"}}}
    written = {"characters": cast, "sides": {"A": ["Leech", "Page"], "B": ["Ogre"]}, "distance": 1}
    dying = [story for n in range(12) if "Near Death" in (story := told(written, n, last_round=1))]
    assert dying and all("Page is healed, and has Incapacitated" in story for story in dying)


@pytest.mark.parametrize(("foe", "stays"), [("Orc", True), ("Bandit Archer", False), ("Idler", False)])
def test_a_bodyguard_stays_with_its_ward_while_the_foe_must_come(foe, stays):
    cast = {"Ann": {"based_on": "Guard", "initiative": "Transcendent", "abilities": ["Bodyguard"]}, "Page": IDLE}
    cast |= {"Idler": IDLE}
    story = told({"characters": cast, "sides": {"A": ["Ann", "Page"], "B": [foe]}, "distance": 5}, last_round=1)
    assert ("Ann: Bodyguard" in story, bool(re.search("Ann (moves|runs|charges)", story))) == (stays, not stays)


@pytest.mark.parametrize(
    ("foe", "has_a_mind"), [("Skeleton", False), ("Zombie", False), ("Bear", False), ("Orc", True)]
)
def test_the_mindless_and_animals_neither_scheme_nor_surrender(foe, has_a_mind):
    ann = {"based_on": "Guard", "persuasion": "Epic", "intimidation": "Epic", "abilities": ["Demand Surrender"]}
    written = {"characters": {"Ann": ann, foe: {"start": {"wounds": ["Serious"]}}}, "rehearse": "no"}
    theirs = ww.duel(written, fights=500).characters[1]
    schemes = set(theirs["effects"]) - {"Damage", "+1 damage"}
    assert (theirs["fates"]["surrendered"] > 0, bool(schemes)) == (has_a_mind, has_a_mind)
