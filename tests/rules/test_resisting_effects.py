"""Staged fights: the Acting and Resisting Values of each effect, measured by the boosts that it takes to land."""

import re

import pytest
from lineups import hurt, lineup

TRAITS = ("fortitude", "willpower", "melee", "acrobatics", "athletics")
RESISTED_BY = {
    "disarm": ("fortitude", "melee", "acrobatics", "athletics"),
    "escape": ("fortitude", "melee", "athletics"),
    "grab": ("fortitude", "melee", "acrobatics", "athletics"),
    "hinder": ("fortitude",),
    "daze": ("fortitude", "willpower"),
    "root": ("fortitude", "athletics"),
    "scoot": ("fortitude", "athletics"),
    "tire": ("fortitude",),
    "topple": ("fortitude", "acrobatics", "athletics"),
}
ARMOR_HELPS = ("hinder", "daze", "root", "scoot", "tire", "topple")
FAIR = dict.fromkeys(TRAITS, "Fair")


def boosts(effect, ann=None, bob=None):
    """Everything on both sides is Fair, the club's Effect Value too, and the hit has points to spare."""
    tactics = {"based_on": "plain", "effects": [effect], "turn": ["attack", "wait"]}
    fight = lineup(
        Ann={**FAIR, "weapon": "Club", "tactics": tactics, **(ann or {})},
        Bob={**FAIR, "evasion": "Terrible", "ddf": 20, **(bob or {})},
    )
    if effect == "escape":
        fight.set("Ann", holders=1).set("Bob", grabbing=fight.names.index("Ann") + 1)
    fight.turn("Ann", {"attack": 3})
    bought = re.search(r"\d on (?!Damage)[A-Z][\w ]+(?:, (\d) on boosting it)?$", fight.told, re.MULTILINE)
    assert "resists" not in fight.told
    return int(bought[1] or 0)


@pytest.mark.parametrize("effect", RESISTED_BY)
def test_the_traits_that_resist(effect):
    needed = {trait: boosts(effect, bob={trait: "Good"}) for trait in TRAITS}
    assert needed == {trait: int(trait in RESISTED_BY[effect]) for trait in TRAITS}


@pytest.mark.parametrize(
    ("effect", "acting"),
    [
        ("disarm", ("value", "melee", "athletics")),
        ("escape", ("value", "melee", "acrobatics", "athletics")),
        ("grab", ("melee", "athletics")),
        ("hinder", ("value",)),
        ("daze", ("value",)),
        *((effect, ("value", "athletics")) for effect in ("root", "scoot", "tire", "topple")),
    ],
)
def test_the_values_that_act(effect, acting):
    good = {"value": {"weapon": "Mace"}} | {trait: {trait: "Good"} for trait in ("melee", "acrobatics", "athletics")}
    needed = {name: boosts(effect, ann, {"fortitude": "Good"}) for name, ann in good.items()}
    assert needed == {name: int(name not in acting) for name in good}


@pytest.mark.parametrize("effect", RESISTED_BY)
def test_armor_resists_six_effects(effect):
    assert boosts(effect, bob={"armor": "Medium Flexible"}) == (effect in ARMOR_HELPS)


@pytest.mark.parametrize(("weight", "resist"), [("Light", 0), ("Medium", 1), ("Heavy", 2)])
@pytest.mark.parametrize("kind", ["Flexible", "Rigid"])
def test_armor_against_topple(weight, kind, resist):
    """A Fair club topples Fair Fortitude with one point, and one more for each point of Resist."""

    def topples(points):
        ann = {"weapon": "Club", "tactics": {"based_on": "plain", "effects": ["topple"]}}
        fight = lineup(Ann=ann, Bob={"armor": f"{weight} {kind}", "evasion": "Terrible", "ddf": 20})
        return fight.turn("Ann", {"attack": points - 3, "evasion": -3}).get("Bob", "prone")  # over the fixed Poor

    assert (topples(resist), topples(resist + 1)) == (0, 1)


@pytest.mark.parametrize(("weapon", "square", "needed"), [("Staff", 1, 0), ("Staff", 2, 1), ("Sling", 1, 1)])
def test_athletics_acts_only_in_melee_against_someone_adjacent(weapon, square, needed):
    ann = {"weapon": weapon, "athletics": "Good", "ranged": "Fair"}
    assert boosts("topple", ann, {"fortitude": "Good", "at": (square, 0)}) == needed


@pytest.mark.parametrize(("wound", "needed"), [("Light", 2), ("Serious", 1), ("Critical", 0)])
@pytest.mark.parametrize("trait", ["fortitude", "willpower"])
def test_wounds_lower_resistance_by_whole_steps(trait, wound, needed):
    assert boosts("daze", bob={trait: "Great", **hurt(wound)}) == needed


@pytest.mark.parametrize(("trait", "needed"), [("fortitude", 2), ("willpower", 1)])
def test_lost_sanity_lowers_willpower_but_not_fortitude(trait, needed):
    assert boosts("daze", bob={trait: "Great", **hurt(sanity_lost=3)}) == needed


@pytest.mark.parametrize(("effect", "needed"), [("grab", 1), ("hinder", 0)])
def test_wounds_lower_acting_traits_but_not_the_effect_value(effect, needed):
    assert boosts(effect, hurt("Serious")) == needed


def test_wounds_lower_the_attack_trait_in_a_disarm():
    assert boosts("disarm", {"melee": "Great", **hurt("Serious")}, {"fortitude": "Great"}) == 1


@pytest.mark.parametrize(("cover", "resist"), [("Poor", 0), ("Mediocre", 0), ("Fair", 1), ("Good", 1), ("Superb", 2)])
def test_cover_resists_even_a_disarm(cover, resist):
    ann = {"weapon": "Sling", "ranged": "Fair"}
    assert boosts("disarm", ann, {"cover": cover, "cover_concealment": "Poor", "at": (3, 0)}) == resist


@pytest.mark.parametrize(("effect", "needed"), [("root", 0), ("hinder", 0), ("topple", 2)])
def test_a_bola_is_great_only_to_root_and_hinder(effect, needed):
    """Its own Effect Value is Mediocre."""
    bob = {"fortitude": "Great" if effect != "topple" else "Good", "at": (2, 0)}
    assert boosts(effect, {"weapon": "Bola", "ranged": "Great"}, bob) == needed
    assert boosts(effect, {"weapon": "Bola", "ranged": "Great"}, bob | {"fortitude": "Superb"}) == needed + 1 + (
        needed > 0
    )


@pytest.mark.parametrize(
    ("effect", "trait", "helps"), [("grab", "athletics", 1), ("grab", "melee", 0), ("topple", "athletics", 0)]
)
def test_brute_force_adds_only_to_athletics_in_a_grab(effect, trait, helps):
    assert boosts(effect, bob={trait: "Great", "abilities": ["Brute Force"]}) == 2 + helps
