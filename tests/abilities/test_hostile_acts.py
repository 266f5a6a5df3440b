"""Gazes, blasts, manoeuvres and rituals are attacks, so wards, concealment and "until you attack" hold for them."""

import pytest
from lineups import HEROIC, MISS, PRACTISED, THRIFTY, dealt, having, lineup, lucky, wound
from staging import Stage, doing

AT_ANN = {"target": "Ann"}


def ordered(name, *more, kind="abilities", **sheet):
    return having(name, kind, tactics={"turn": [name, *more, "wait"]}, **sheet)


def homebrew(deeds, bob=None, rule=None, **entry):
    """Ann uses an ability of these deeds on Bob, from four squares."""
    written = {"rules": [{"action": "standard", "do": deeds, **(rule or {})}], **entry}
    ann = {"abilities": ["Deed"], "tactics": doing("Deed")}
    return Stage({"abilities": {"Deed": written}, "distance": 4}, Ann=ann, Bob={"tactics": "plain", **(bob or {})})


BOLT = [{"damage": "5"}]
GAZE = [{"contest": {"roll": "willpower", "against": "willpower", "then": BOLT}}]
BLAST = [
    {"each": {"who": "foes", "do": [{"contest": {"by": "foe", "roll": "evasion", "against": "Great", "else": BOLT}}]}}
]
NESTED = [{"if": {"test": "foe.able", "then": [{"chance": {"level": "Great", "then": BOLT}}]}}]
SHAPES = pytest.mark.parametrize("deeds", [BOLT, GAZE, BLAST, NESTED], ids=["bolt", "gaze", "blast", "nested"])


@SHAPES
def test_a_bubble_takes_the_first_harm_of_any_shape(deeds):
    fight = homebrew(deeds, {"rituals": ["Bubble of Protection"]})
    assert fight.turn("Ann").wounds("Bob") == []
    assert fight.turn("Ann").wounds("Bob") == ["Serious"]


@SHAPES
def test_concealment_may_spoil_it(deeds):
    fight = homebrew(deeds, {"concealment": "Fair"})
    assert fight.turn("Ann", {"concealment": -1}).wounds("Bob") == []
    assert fight.turn("Ann", {"concealment": 0}).wounds("Bob") == ["Serious"]


@SHAPES
def test_cover_takes_its_ddf_off(deeds):
    assert homebrew(deeds, {"cover": "Mediocre"}).turn("Ann").wounds("Bob") == ["Light"]


@SHAPES
@pytest.mark.parametrize(("magic", "wounds"), [("yes", []), ("no", ["Serious"])])
def test_anti_magic_stops_it_if_it_is_magic(deeds, magic, wounds):
    bob = {"abilities": ["Anti-magic"], "heroism": "Poor", "tactics": "sensible"}
    assert homebrew(deeds, bob, magic=magic).turn("Ann").wounds("Bob") == wounds


def test_concealment_is_a_fixed_value_against_a_roll_on_willpower():
    smiter = ordered("Smite the Infidel", weapon="Unarmed")
    fight = lineup(Ann=smiter, Bob={"concealment": "Great"})
    assert fight.turn("Ann", {"attack": 1}).wounds("Bob") == []
    assert fight.turn("Ann", {"attack": 2, "concealment": 1}).wounds("Bob") == []
    assert fight.turn("Ann", {"attack": 2, "concealment": 2, "damage": 3}).wounds("Bob") == ["Light"]


def test_a_rule_can_say_that_it_is_no_attack_or_is_not_aimed():
    assert homebrew(BOLT, {"rituals": ["Bubble of Protection"]}, {"hostile": "no"}).turn("Ann").wounds("Bob") == [
        "Serious"
    ]
    assert homebrew(BOLT, {"concealment": "Superb"}, {"aimed": "no"}).turn("Ann").wounds("Bob") == ["Serious"]


def test_a_gaze_that_fails_leaves_the_bubble():
    fight = homebrew(GAZE, {"rituals": ["Bubble of Protection"]}).turn("Ann", {"Ann willpower": -1})
    assert (fight.used("Bob", "Bubble of Protection"), fight.turn("Ann").wounds("Bob")) == (0, [])


def test_what_follows_the_harm_is_lost_with_it():
    fight = homebrew([*BOLT, {"gain": "hero"}], {"rituals": ["Bubble of Protection"]})
    assert (fight.turn("Ann").left("Ann", "hero"), fight.turn("Ann").left("Ann", "hero")) == (0, 1)


def test_harm_that_rides_on_a_hit_is_no_second_attack():
    counter = {"rules": [{"on": "attacked", "do": [{"gain": "hero"}]}]}
    searing = {"rules": [{"on": "after_hit", "do": [{"damage": "1"}]}]}
    top = {"abilities": {"Counter": counter, "Searing": searing}}
    fight = Stage(top, Ann={"abilities": ["Searing"], "tactics": "plain"}, Bob={"abilities": ["Counter"]}).turn("Ann")
    assert (len(fight.wounds("Bob")), fight.left("Bob", "hero")) == (2, 1)


def test_nobody_pays_for_a_bonus_to_a_blast_that_has_no_roll():
    ann = ordered("Four Elements Blast", weapon="Unarmed", **PRACTISED)
    ann["abilities"].append("Giant Slayer")
    ann["items"] = ["Sympathy"]
    fight = lineup(Ann={**ann, "weapon": None}, Bob={"at": (6, 0)}).turn("Ann")
    assert (fight.used("Ann", "Four Elements Blast"), fight.get("Ann", "sanity")) == (1, 0)


def test_a_blast_catches_the_fallen():
    ann = ordered("Four Elements Blast", weapon="Unarmed")
    fight = wound(lineup(Ann=ann, Bob={"at": (6, 0)}, Eve={"at": (7, 0)}), "Eve", "Incapacitated")
    assert fight.turn("Ann", {"Four Elements Blast damage": [9, 9]}).wounds("Eve") == ["Incapacitated", "Near Death"]


@pytest.mark.parametrize("act", ["Evil Eye", "wrestle", "push", "Mind Trick", "Curse"])
def test_any_attack_ends_a_sanctuary_and_must_pass_one(act):
    ann = having("Sanctuary", weapon="Unarmed", tactics={"turn": ["Sanctuary", act, "wait"]})
    ann["abilities"] += [act] * act[0].isupper()
    bob = {"abilities": [act] * act[0].isupper(), "tactics": doing(act)}
    fight = lineup(Ann=ann, Bob=bob).turn("Ann" if act != "Curse" else "Bob")
    if act != "Curse":
        assert "the attack on Ann comes to nothing" in fight.turn("Bob", {"Bob willpower": -4}).told
    assert "Ann is no longer warded" in fight.turn("Ann").told


def warded(**people):
    priest = having("Sanctuary", weapon="Unarmed", tactics={"turn": ["Sanctuary", "wait"]})
    return lineup(Ann={}, Di=priest | {"at": (-9, 0)}, Bob={"tactics": {"based_on": "plain", **AT_ANN}}, **people).turn(
        "Di"
    )


@pytest.mark.parametrize(("square", "wounds"), [((0, 1), ["Light"]), ((0, 5), ["Light"]), ((0, 15), [])])
def test_a_foe_who_is_turned_away_takes_another_target_if_it_can_get_at_one(square, wounds):
    fight = warded(Cy={"at": square})
    assert "Ann is warded" in fight.told
    fight.turn("Bob", {"Bob willpower": -4})
    assert (fight.wounds("Ann"), fight.wounds("Cy")) == ([], wounds)


@pytest.mark.parametrize("act", ["sweep", "Mind Trick"])
def test_any_attack_ends_social_invisibility(act):
    ann = having("Social Invisibility", tactics={"turn": ["Social Invisibility", act, "wait"]})
    ann["abilities"] += ["Mind Trick"]
    fight = lineup(Ann=ann).turn("Ann", {"Bob willpower": -4})
    assert "Bob attacks" not in fight.turn("Bob").told
    assert "Ann is no longer unnoticed" in fight.turn("Ann").told


def test_a_coup_de_grace_is_an_attack():
    fight = lineup(Ann={"tactics": doing("coup de grace")}, Bob={"rituals": ["Bubble of Protection"]})
    assert fight.set("Bob", knocked=3).turn("Ann").wounds("Bob") == []
    assert fight.turn("Ann").wounds("Bob") == ["Incapacitated"]


def test_breaking_free_is_none():
    ann = having("Sanctuary", weapon="Unarmed", tactics={"turn": ["Sanctuary", "break free", "wait"]})
    fight = lineup(Ann=ann).turn("Ann").set("Ann", holders=1)
    fight.set("Bob", grabbing=fight.names.index("Ann") + 1).turn("Ann")
    assert (fight.get("Ann", "holders"), "no longer warded" in fight.told) == (0, False)


def test_a_gaze_draws_a_timely_intervention():
    fight = lineup(Ann=ordered("Evil Eye"), Bob=having("Timely Intervention", **HEROIC)).turn(
        "Ann", {"Bob attack": 3, "damage": 8}
    )
    assert (fight.winner, fight.get("Bob", "sanity")) == ("Them", 0)


def test_rituals_do_nothing_to_one_sealed_against_magic():
    sealed = having("Anti-magic", **lucky())
    fight = lineup(Ann={"rituals": ["Three Strikes", "Hellish Conflagration"]}, Bob=sealed)
    for _ in range(3):
        fight.turn("Bob", MISS)
    fight.end_round()
    assert (fight.wounds("Bob"), fight.get("Bob", "knocked"), fight.wounds("Ann")) == ([], 0, ["Scratch"])


def test_anti_magic_suspends_magic_that_is_already_on_it():
    ray = ordered("Freeze Ray", weapon="Unarmed")
    fight = lineup(Ann=ray, Bob=having("Anti-magic", ddf=20, tactics=THRIFTY)).turn("Ann", {"attack": 2})
    fight.set("Bob", hero=1).turn("Ann").turn("Bob", MISS)
    assert "-1 Freeze Ray" not in fight.told


@pytest.mark.parametrize(("avoided", "deception", "lost"), [("yes", -1, 1), ("yes", 0, 2), ("no", None, 2)])
def test_a_second_gaze_needs_a_trick(avoided, deception, lost):
    fight = (
        lineup(rules={"gaze_avoided": avoided}, Ann=ordered("Evil Eye"), Bob={"tactics": doing()})
        .turn("Ann")
        .turn("Bob")
    )
    assert fight.turn("Ann", {} if deception is None else {"deception": deception}).get("Bob", "sanity") == lost


def test_one_who_has_only_seen_the_gaze_avoids_it_too():
    fight = lineup(Ann=ordered("Evil Eye"), Eve={}).turn("Ann").set("Bob", out=1)
    assert fight.turn("Ann", {"deception": -1}).get("Eve", "sanity") == 0


def test_a_foe_cannot_meet_the_gaze_of_one_whom_it_cannot_see():
    fight = lineup(rules={"gaze_avoided": "no"}, Ann=ordered("Evil Eye"), Bob={"tactics": doing()})
    assert fight.turn("Ann", {"Ann magic": 2}).turn("Bob").turn("Ann").get("Bob", "sanity") == 1


def test_the_wheel_goes_to_the_nearest_whatever_the_list():
    far = {name: {"at": (x, 0), "ddf": 20} for name, x in (("Bob", 4), ("Eve", 14), ("Fay", 9))}
    fight = lineup(Ann=having("The Peacock Blade", "items", weapon=None), **far).turn("Ann")
    assert [line.split()[2] for line in fight.told.splitlines() if "Ann attacks" in line] == ["Bob", "Fay", "Eve"]


@pytest.mark.parametrize(
    ("deeds", "trigger", "dealt_"), [(BOLT, False, [8, 1]), (BOLT, True, [5]), ([{"push": 1}], False, [])]
)
def test_what_adds_to_my_hits_adds_to_an_action_that_hurts_but_not_to_an_aura(deeds, trigger, dealt_):
    rules = [
        {"on": "turn_end", "do": [{"each": {"who": "foes", "do": deeds}}]}
        if trigger
        else {"action": "standard", "do": deeds}
    ]
    rules += [{"modifies": "damage", "by": 3}, {"on": "after_hit", "do": [{"damage": "1"}]}]
    ann = {"abilities": ["Deed"], "tactics": doing(*["Deed"] * (not trigger))}
    assert dealt(Stage({"abilities": {"Deed": {"rules": rules}}}, Ann=ann, Bob={}).turn("Ann")) == dealt_


def test_a_curse_is_declared_but_pops_no_bubble():
    fight = lineup(Ann=ordered("Curse", "attack"), Bob={"rituals": ["Bubble of Protection"]}).turn("Ann")
    assert ("Bob is cursed" in fight.told, fight.wounds("Bob")) == (True, [])


def test_a_caster_who_is_felled_by_an_interrupt_blasts_nobody():
    blaster = ordered("Four Elements Blast", weapon="Unarmed")
    fight = lineup(Ann=blaster, Cy={"at": (-2, 0)}, Bob=having("Timely Intervention", **HEROIC), Eve={})
    fight.turn("Ann", {"Bob attack": 3, "damage": 8})
    assert [fight.wounds(name) for name in ("Bob", "Eve", "Cy")] == [[], [], []]


def test_a_blast_drives_back_a_whole_file():
    ann = ordered("Dread Force of the Many-Angled Ones", weapon="Staff", **lucky())
    fight = lineup(Ann=ann, Bob={"at": (4, 0), "ddf": 9}, Eve={"at": (5, 0)}).turn("Ann")
    assert (fight.square("Bob"), fight.square("Eve")) == ((8, 0), (9, 0))


def test_a_fudge_point_eases_the_stun_of_a_blast():
    bob = {"at": (6, 0), "ddf": 20, "tactics": {"manoeuvres": "no"}, **lucky(2)}
    assert lineup(Ann=ordered("Four Elements Blast", weapon="Unarmed"), Bob=bob).turn("Ann").get("Bob", "knocked") == 1


def test_a_shot_that_a_sanctuary_turns_away_is_not_fired():
    priest = having("Sanctuary", weapon="Unarmed", tactics={"turn": ["Sanctuary", "wait"]})
    fight = lineup(Ann=priest, Bob={"weapon": "Musket"}).turn("Ann").turn("Bob", {"willpower": -4})
    assert fight.turn("Bob", {"willpower": 4, "attack": 2}).wounds("Ann") != []


def test_a_touch_ends_the_forgetting():
    ann = having("Social Invisibility", tactics={"turn": ["Social Invisibility", "wait"]})
    fight = lineup(Ann=ann).turn("Ann", {"Bob willpower": -4}).set("Ann", holders=1)
    assert "Bob attacks Ann" in fight.set("Bob", grabbing=fight.names.index("Ann") + 1).turn("Bob").told
