"""Staged fights for the magic items. A sword deals 1d8, and 1 more to the unarmored."""

from entries import fires, holds_back
from lineups import having, hurt, lineup, next_encounter, wound

from worldwalker_sim.rulesets.worldwalker.rules import state

CLOTHES, PEACOCK, RIFLE, RING = (
    "The Emperor's Clothes",
    "The Peacock Blade",
    "Rifleman's Cornucopia",
    "Ring of Deflection",
)


def item(name, **sheet):
    return having(name, "items", **sheet)


def wielding(name, **sheet):
    return item(name, weapon=None, **sheet)


def sheathed(name, **sheet):
    return item(name, spare_weapons=[name], **sheet)


@fires("Anathema")
def test_anathema_takes_ddf_below_nothing_and_buys_only_damage():
    ann = wielding("Anathema", tactics={"effects": "topple"})
    fight = lineup(Ann=ann).turn("Ann", {"attack": 1, "damage": 4})
    assert (fight.wounds("Bob"), fight.get("Bob", "prone")) == (["Critical"], 0)


@holds_back("Anathema", "Frog's Tongue", PEACOCK, "Sympathy", "The Thunderer")
def test_magic_weapons_do_nothing_in_their_sheaths():
    for name in ("Anathema", "Frog's Tongue", PEACOCK, "Sympathy", "The Thunderer"):
        fight = lineup(Ann=sheathed(name), Bob={"at": (2, 0)}).turn("Ann")
        assert (fight.wounds("Bob"), fight.square("Bob"), fight.gap("Ann", "Bob")) == (["Light"], (2, 0), 1), name


@fires("Charm")
def test_a_charm_gives_a_minor_bonus():
    assert lineup(Ann=item("Charm")).turn("Ann", {"Charm": 0}).wounds("Bob") == ["Serious"]


@holds_back("Charm")
def test_the_second_try_is_only_mediocre():
    fight = lineup(Ann=item("Charm")).turn("Ann", {"attack": -3}).turn("Ann", {"Charm": 0})
    assert fight.wounds("Bob") == ["Light"]


def silver_tongued(**others):
    ann = item("Chrysostomos", abilities=["Demand Surrender"], tactics={"use": {"Demand Surrender": "always"}})
    return lineup(Ann=ann, Bob={"willpower": "Superb", **hurt("Serious")}, **others).turn("Ann")


@fires("Chrysostomos")
def test_the_coin_sets_a_social_roll_to_plus_four():
    assert silver_tongued().get("Bob", "out") == state.SURRENDERED


@holds_back("Chrysostomos")
def test_the_coin_serves_once_a_day_and_never_an_attack():
    assert silver_tongued(Eve={"at": (2, 1), **hurt("Serious")}).turn("Ann").get("Eve", "out") == state.ABLE
    assert lineup(Ann=item("Chrysostomos")).turn("Ann").wounds("Bob") == ["Light"]


@fires(CLOTHES)
def test_the_clothes_absorb_a_hit():
    assert lineup(Ann=item(CLOTHES)).turn("Bob", {"attack": 3}).wounds("Ann") == []


@holds_back(CLOTHES)
def test_the_clothes_are_then_gone():
    assert lineup(Ann=item(CLOTHES)).turn("Bob", {"attack": 3}).turn("Bob", {"attack": 3}).wounds("Ann") == ["Critical"]


@fires("Frog's Tongue")
def test_the_tongue_reaches_six_squares_and_no_more():
    for distance, stands_at in ((6, 0), (7, 1)):
        fight = lineup(Ann=wielding("Frog's Tongue"), Bob={"at": (distance, 0)}).turn("Ann")
        assert (fight.wounds("Bob"), fight.square("Ann")) == (["Serious"], (stands_at, 0))


def slain(ann):
    return wound(wound(lineup(Ann=ann), "Ann", "Near Death"), "Ann", "Near Death")


@fires("Heart Box")
def test_the_heartless_cannot_die():
    assert (slain(item("Heart Box")).get("Ann", "dead"), slain({}).get("Ann", "dead")) == (0, 1)


@holds_back("Heart Box")
def test_the_heartless_can_still_lose():
    assert lineup(Ann=item("Heart Box")).turn("Bob", {"attack": 1, "damage": 8}).winner == "Them"


@fires("Helmet of Heroes")
def test_the_helmet_adds_to_both_pools():
    fight = lineup(Ann=item("Helmet of Heroes", experience="Fair", heroism="Poor"))
    assert (fight.left("Ann", "experience"), fight.left("Ann", "hero")) == (5, 3)


@holds_back("Helmet of Heroes")
def test_the_helmet_does_not_raise_the_cap_on_a_roll():
    """Terrible Experience may spend nothing on a roll."""
    assert lineup(Ann=item("Helmet of Heroes"), Bob={"evasion": "Epic"}).turn("Ann").left("Ann", "experience") == 2


def bottled(willpower, held=3):
    fight = lineup(Ann=item("Luck Bottle"), Bob={"start": {"fudge_points": held}}).turn("Ann", {"willpower": willpower})
    return fight.left("Ann", "fudge"), fight.left("Bob", "fudge")


@fires("Luck Bottle")
def test_the_bottle_takes_a_point_for_each_degree_of_failure():
    assert (bottled(1), bottled(-4, held=1)) == ((2, 1), (1, 0))


@holds_back("Luck Bottle")
def test_a_superb_result_keeps_its_luck():
    assert bottled(3) == (0, 3)


@fires("Manikin Me")
def test_the_doll_takes_wounds():
    assert lineup(Ann=item("Manikin Me")).turn("Bob", {"damage": 7}).turn("Bob", {"damage": 8}).wounds("Ann") == []


@holds_back("Manikin Me")
def test_eight_damage_kills_a_frail_doll():
    assert lineup(Ann=item("Manikin Me")).turn("Bob", {"damage": 8}).turn("Bob").wounds("Ann") == ["Light"]


@fires(PEACOCK)
def test_the_peacock_blade_adds_one_to_hit_and_two_to_block():
    fight = lineup(Ann=wielding(PEACOCK, tactics={"block": "always"}))
    assert fight.turn("Ann", {"attack": -1, "damage": 1}).wounds("Bob") == ["Scratch"]
    assert fight.turn("Bob", {"attack": 2, "block": 0}).wounds("Ann") == []


@fires(PEACOCK)
def test_the_wheel_loses_a_level_at_each_foe():
    """Good and the blade's +1 hit by 2, 1 and 0."""
    fight = lineup(Ann=wielding(PEACOCK, melee="Good"), Eve={"at": (6, 0)}, Fay={"at": (11, 0)})
    fight.turn("Ann", {"damage": [4, 3, 3]})
    assert [fight.wounds(name) for name in ("Bob", "Eve", "Fay")] == [["Critical"], ["Serious"], ["Light"]]


@fires("Rebuke")
def test_rebuke_blocks_at_great_once_a_round_and_gives_a_shields_ddf():
    dice = {"attack": 2, "evasion": 0}
    fight = lineup(Ann=item("Rebuke")).turn("Bob", dice)
    assert fight.wounds("Ann") == []
    assert fight.turn("Bob", dice | {"damage": 3}).wounds("Ann") == ["Light"]


@fires("Rebuke")
def test_rebuke_mocks_a_miss():
    fight = lineup(Ann=item("Rebuke"), Cy={"at": (-9, 0)}).turn("Bob", {"attack": -4})
    assert "Bob is mocked" in fight.told


@holds_back("Rebuke")
def test_a_flail_ignores_rebuke():
    assert lineup(Ann=item("Rebuke"), Bob={"weapon": "Flail"}).turn("Bob", {"damage": 5}).wounds("Ann") == ["Serious"]


def shooting(**ann):
    return lineup(Ann=wielding(RIFLE, **ann), Bob={"at": (10, 0), "weapon": "Longbow"}).turn("Ann", {"attack": -4})


@fires(RIFLE)
def test_the_rifle_fires_every_turn_from_thickening_smoke():
    fight = shooting(tactics={"turn": ["attack", "wait"]}).turn("Bob", {"concealment": -1})
    fight.turn("Ann", {"concealment": 0, "damage": 1}).turn("Bob", {"attack": 1, "concealment": 0})
    assert (fight.wounds("Bob"), fight.wounds("Ann")) == (["Scratch"], [])


@holds_back(RIFLE)
def test_a_shooter_steps_out_of_its_smoke():
    fight = shooting().turn("Ann")
    assert (fight.wounds("Bob"), "Ann concealment" in fight.dice.rolled) == (["Serious"], False)


@fires(RING)
def test_the_ring_raises_the_fixed_value_and_cancels_one_hit():
    fight = lineup(Ann=item(RING, use="always")).turn("Bob", {"attack": 1}).turn("Bob", {"attack": 2})
    assert fight.wounds("Ann") == []
    assert fight.turn("Bob").wounds("Ann") == ["Light"]


@fires(RING)
def test_a_drained_ring_is_good_after_three_hours():
    fight = next_encounter(lineup(rest="3 hours", Ann=item(RING, use="always")).turn("Bob", {"attack": 2}))
    assert fight.turn("Fay").turn("Fay", {"attack": 1}).wounds("Ann") == ["Light"]


@holds_back(RING)
def test_the_ring_is_no_help_against_an_attack_on_willpower():
    bob = having("Smite the Infidel", weapon=None)
    assert lineup(Ann=item(RING, use="always"), Bob=bob).turn("Bob").wounds("Ann") == ["Light"]


@fires("Sympathy")
def test_sympathy_turns_spare_pips_into_one_bonus():
    """Three pips can be lost before any penalty, and they give +3."""
    fight = lineup(Ann=wielding("Sympathy", sanity="Superhuman")).turn("Ann", {"damage": 3})
    assert (fight.wounds("Bob"), fight.get("Ann", "sanity")) == (["Critical"], 3)


def thundering(dice):
    return lineup(Ann=wielding("The Thunderer"), Eve={"at": (7, 0)}, Fay={"at": (8, 0)}).turn("Ann", dice)


@fires("The Thunderer")
def test_thunder_pushes_and_then_dazes_all_within_five():
    fight = thundering({"Bob fortitude": 3})
    dazed = [name for name in fight.names if fight.get(name, "knocked")]
    assert (fight.square("Bob"), dazed) == ((2, 0), ["Ann", "Eve"])


@holds_back("The Thunderer")
def test_a_miss_makes_no_thunder():
    fight = thundering({"attack": -1})
    assert (fight.square("Bob"), fight.get("Ann", "knocked")) == ((1, 0), 0)
