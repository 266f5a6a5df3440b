"""Entries in the less usual company: with each other, and with someone unconscious, pushed or disarmed."""

import pytest
from lineups import HEROIC, MISS, PRACTISED, THRIFTY, dealt, having, hurt, lineup, lucky, wound
from staging import Stage, doing

from worldwalker_sim.rulesets.worldwalker.rules import state

RAGE = "Berserk Rage!"
AT_ANN = {"tactics": {"based_on": "plain", "target": "Ann"}}


def ordered(name, *more, also=(), tactics=None, **sheet):
    own = having(name, tactics={"turn": [name, *more, "wait"], **(tactics or {})}, **sheet)
    return own | {"abilities": [name, *also]}


def attacks(fight, name):
    return [line.split()[2] for line in fight.told.splitlines() if line.strip().startswith(f"{name} attacks")]


@pytest.mark.parametrize(("athletics", "held"), [("Poor", 1), ("Fair", 0)])
def test_brute_force_resists_a_hold_only_by_athletics(athletics, held):
    fight = lineup(Ann=having("Brute Force", athletics=athletics), Bob={"tactics": doing("wrestle")})
    assert fight.turn("Bob").get("Ann", "holders") == held


def possum(**more):
    ann = having("Play Possum", use="always", tactics=THRIFTY, experience="Mediocre")
    return lineup(**{"Ann": ann, "Cy": {}, "Bob": AT_ANN, **more})


def test_one_who_plays_possum_is_spared_a_second_blow_and_flanks_nobody():
    fight = possum(Bob=ordered("Storm of Blows", tactics={"target": "Ann"}), Cy={"at": (1, 1)}).turn(
        "Bob", {"damage": 1}
    )
    assert attacks(fight, "Bob").count("Ann") == 1
    assert "flanked" not in fight.turn("Cy").told.split("Cy's turn")[1]


@pytest.mark.parametrize(("knocked", "flanked"), [(state.STUNNED, True), (state.UNCONSCIOUS, False)])
def test_the_unconscious_do_not_flank(knocked, flanked):
    assert ("flanked" in lineup(Ann={}, Cy={}).set("Cy", knocked=knocked).turn("Ann").told) is flanked


@pytest.mark.parametrize("name", ["Storm of Blows", "Cleave"])
def test_the_second_blow_finds_a_foe_when_the_first_has_been_pushed_away(name):
    fight = lineup(Ann=ordered(name, tactics={"effects": ["scoot x3"], "target": "Bob"}), Eve={})
    assert attacks(fight.turn("Ann", {"attack": 2}), "Ann") == ["Bob", "Eve"]


def test_heroic_recovery_undoes_a_push():
    fight = lineup(Ann=having("Heroic Recovery", use="always", **HEROIC), Bob={"tactics": doing("push")}).turn("Bob")
    assert (fight.square("Ann"), fight.left("Ann", "hero")) == ((0, 0), 0)


def test_a_daze_does_not_bar_recovering_from_the_rest_of_the_hit():
    ann = having("Heroic Recovery", use="effect.named(topple)", tactics=THRIFTY, **HEROIC)
    fight = lineup(Ann=ann, Bob={"tactics": {"based_on": "plain", "effects": ["daze", "topple"]}}).turn(
        "Bob", {"attack": 1}
    )
    assert (fight.get("Ann", "knocked"), fight.get("Ann", "prone")) == (state.DAZED, 0)


@pytest.mark.parametrize(("square", "wounds"), [((-2, 0), []), ((0, 2), ["Light"])])
def test_arrows_are_cut_for_an_ally_behind_but_not_beside(square, wounds):
    monk = ordered("Arrow Cutting Shield", also=["Attune to Weapon"], **HEROIC)
    bob = {"weapon": "Sling", "at": (6, 0), "tactics": {"based_on": "plain", "target": "Cy"}}
    assert lineup(Ann=monk, Cy={"at": square}, Bob=bob).turn("Ann").turn("Bob").wounds("Cy") == wounds


def test_a_second_death_with_no_point_left_is_counted():
    fight = lineup(Ann=having("Nine Lives", tactics=THRIFTY, **lucky()), Cy={})
    for _ in range(3):
        wound(fight, "Ann", "Near Death")
    assert (
        fight.left("Ann", "fudge"),
        bool(fight.game.ending(fight.fights.rows()).dead[fight.names.index("Ann")]),
    ) == (0, True)


def test_a_pip_soaks_a_scratch_that_would_roll_up():
    ann = having("Roll with the Blow", use="always", **hurt("Scratch", "Scratch", "Scratch"))
    assert lineup(Ann=ann).turn("Bob", {"damage": 1}).wounds("Ann") == ["Scratch"] * 3


def test_the_dazed_may_still_disbelieve():
    fight = lineup(Ann=having("Solipsism", use="always", **lucky())).set("Ann", knocked=state.DAZED).turn("Ann", MISS)
    assert fight.turn("Bob").wounds("Ann") == []


@pytest.mark.parametrize(("points", "come"), [(1, 1), (2, 2), (5, 3)])
def test_each_fudge_point_brings_one_animal(points, come):
    ranger = {"abilities": ["Animal Companion (Wolf)"], **lucky(points)}
    fight = Stage({"sides": {"Us": ["Ann", "Wolf x3"], "Them": ["Bob"]}}, Ann=ranger, Bob={})
    assert (fight.told.count("joins the fight"), fight.left("Ann", "fudge")) == (come, points - come)


def test_an_interrupt_that_misses_does_not_stop_the_wheel():
    bob = having("Timely Intervention", weapon="Sling", at=(4, 0), **HEROIC)
    fight = lineup(Ann=having("The Peacock Blade", "items", weapon=None), Bob=bob).turn("Ann", {"Bob attack": -4})
    assert fight.wounds("Bob") != []


def guarding(guard=None, **more):
    cy = ordered("Bodyguard", **(guard or {}))
    return lineup(**{"Ann": {}, "Cy": cy, "Bob": AT_ANN, **more}).turn("Cy")


def test_one_foes_coming_and_striking_draws_one_free_attack():
    guard = {"also": ["Opportunity Attack"], "experience": "Good", "tactics": THRIFTY}
    fight = guarding(guard, Bob=AT_ANN | {"at": (4, 0), "ddf": 20}).turn("Bob")
    assert (attacks(fight, "Cy"), attacks(fight, "Bob")) == (["Bob"], ["Ann"])


@pytest.mark.parametrize(("bob", "struck"), [({}, ["Bob"]), ({"weapon": "Sling", "at": (4, 0)}, [])])
def test_a_guard_with_a_sling_has_only_the_next_square_in_reach(bob, struck):
    assert attacks(guarding({"weapon": "Sling", **PRACTISED}, Bob=AT_ANN | bob).turn("Bob"), "Cy") == struck


def test_a_guard_who_takes_a_hit_has_its_own_wards_and_its_principal_keeps_hers():
    clothed = having("The Emperor's Clothes", "items", use="always")
    fight = guarding({"ddf": 2, "rituals": ["Bubble of Protection"]}, Ann=clothed).turn("Bob", {"evasion": 0})
    assert (fight.wounds("Cy"), fight.wounds("Ann")) == ([], [])
    assert (fight.used("Cy", "Bubble of Protection"), fight.used("Ann", "The Emperor's Clothes")) == (1, 0)


def test_one_neighbour_in_the_formation_answers_each_attack():
    soldier = having("Formation Fighting")
    fight = lineup(teamwork=5, Ann=soldier, Cy=soldier, Di=soldier | {"at": (0, -1)}, Bob=AT_ANN | {"ddf": 20})
    fight.turn("Bob").turn("Bob")
    assert len(attacks(fight, "Cy") + attacks(fight, "Di")) == 2


def test_the_terrified_attack_on_no_ones_word():
    bob = having("Fearsome Blow", use="always", tactics={"target": "Cy"})
    fight = lineup(Ann=ordered("Strike!"), Cy={}, Bob=bob).turn("Bob", {"damage": 5, "intimidation": 4})
    assert (attacks(fight.turn("Ann"), "Cy"), fight.used("Ann", "Strike!")) == ([], 0)


def test_a_free_attack_that_is_forbidden_is_not_paid_for():
    runner = ordered("Prick the Guilty Conscience", "move away", weapon="Club")
    assert lineup(Ann=runner, Bob=having("Opportunity Attack", **HEROIC)).turn("Ann").left("Bob", "hero") == 1


def test_a_point_spent_in_a_free_attack_can_be_wasted_too():
    eve = having("Timely Intervention", **HEROIC)
    fight = lineup(their_teamwork=1, Ann=ordered("Sow Dissent"), Cy={}, Eve=eve).turn("Ann")
    assert "+M Teamwork" not in fight.turn("Cy", {"Bob willpower": -4}).told


def test_the_rings_burst_is_a_miss():
    ann = having("Ring of Deflection", "items", use="always", rituals=["Three Strikes"])
    fight = lineup(Ann=ann).turn("Bob", MISS).turn("Bob", MISS).turn("Bob", {"attack": 4})
    assert (fight.wounds("Ann"), fight.wounds("Bob")) == ([], ["Critical"])


def test_a_mimicked_sanctuary_is_a_ward():
    mimic = ordered("Mimic", weapon="Unarmed", focus="holy symbol", tactics={"use": {"Mimic": "always"}}, **lucky())
    fight = lineup(Ann=mimic, Bob=ordered("Sanctuary", "attack", weapon="Unarmed")).turn("Bob").turn("Ann")
    assert "Ann is warded" in fight.told
    assert fight.turn("Bob", {"Bob willpower": -4}).wounds("Ann") == []


def test_a_rage_ends_near_death():
    fight = wound(lineup(Ann=ordered(RAGE), Cy={}).turn("Ann"), "Ann", "Near Death")
    assert "Ann is no longer raging" in fight.told


def test_a_caster_who_flies_into_a_rage_closes_in_at_once():
    ann = having(RAGE, weapon="Unarmed", tactics={"turn": [RAGE]}) | {"abilities": [RAGE, "Mystic Missile"]}
    assert lineup(Ann=ann, Bob={"at": (4, 0)}).turn("Ann").gap("Ann", "Bob") == 1


def test_the_turning_reaches_any_undead_in_the_burst():
    fight = lineup(
        Ann=ordered("Turn Undead", weapon="Club", tactics={"target": "Bob"}),
        Cy={"species": "undead"},
        Eve={"species": "undead"},
    )
    assert [bool(fight.turn("Ann").wounds(name)) for name in ("Bob", "Cy", "Eve")] == [False, True, True]


def test_nothing_is_spent_on_the_roll_of_one_who_gets_none():
    ann = having("Curse", use="always", tactics={"turn": ["Curse", "attack", "wait"]}, **lucky())
    assert lineup(Ann=ann).set("Bob", knocked=state.UNCONSCIOUS).turn("Ann").left("Ann", "fudge") == 1


def test_the_unconscious_do_not_surrender():
    fight = lineup(Ann=ordered("Demand Surrender", persuasion="Epic"), Bob=hurt("Serious"))
    assert fight.set("Bob", knocked=state.UNCONSCIOUS).turn("Ann").winner is None


def test_the_closed_gap_does_not_outlast_a_parting():
    ann = having(
        "Close the Gap",
        use="never",
        weapon="Dagger",
        tactics={"turn": ["Close the Gap if not me.hindered", "attack if me.hindered", "wait"]},
    )
    bob = {"weapon": "Dagger", "abilities": ["Close the Gap"], "ddf": 20, "tactics": doing("Close the Gap")}
    fight = lineup(Ann=ann, Bob=bob).turn("Ann")
    fight.set("Bob", x=fight.get("Bob", "x") + 1).turn("Bob").set("Ann", hindered=1).turn("Ann")
    assert (fight.gap("Ann", "Bob"), "+M Close the Gap" in fight.told) == (0, False)


def test_an_archer_can_surge_away():
    ann = having("Surge of Movement", use="always", weapon="Sling", tactics={"manoeuvres": "yes"})
    fight = lineup(Ann=ann, Bob={"at": (3, 0), "ddf": 20}).turn("Ann")
    assert (fight.used("Ann", "Surge of Movement"), fight.gap("Ann", "Bob") >= 8, dealt(fight)) == (1, True, [0])


@pytest.mark.parametrize(("points", "joins"), [(0, 0), (1, 1)])
def test_the_animal_of_a_later_foe_waits_for_its_point(points, joins):
    top = {"sides": {"Us": ["Ann"]}, "distance": 1, "day": [{"foes": ["Rat"]}, {"foes": ["Druid", "Wolf"]}]}
    druid = {"abilities": ["Animal Companion (Wolf)"], **lucky(points)}
    fight = Stage(top, Ann={"weapon": "Mace", "tactics": "plain"}, Rat={"tactics": "plain"}, Druid=druid)
    fight.turn("Ann", {"attack": 3, "damage": 8}).end_round()
    assert (fight.get("Wolf", "out") == state.ABLE, fight.told.count("joins")) == (bool(joins), joins)


def test_a_curse_draws_no_free_attack():
    fight = lineup(Ann=ordered("Curse"), Bob=having("Timely Intervention", **HEROIC)).turn("Ann")
    assert ("Bob is cursed" in fight.told, attacks(fight, "Bob")) == (True, [])


def test_a_theft_of_luck_that_is_warded_off_gains_nothing():
    ann = having("Luck Bottle", "items", tactics={"turn": ["Luck Bottle", "wait"]})
    fight = lineup(Ann=ann, Bob={"rituals": ["Bubble of Protection"], **lucky(3)}).turn("Ann")
    assert (fight.left("Ann", "fudge"), fight.left("Bob", "fudge")) == (0, 3)


def test_a_commanded_caster_needs_its_wand_in_hand():
    cy = having("Mystic Missile", weapon="Great Axe", melee="Poor", magic="Superb")
    assert "Cy attacks Bob with Great Axe" in lineup(Ann=ordered("Strike!"), Cy=cy).turn("Ann").told


def test_no_soul_is_stolen_from_one_who_cannot_die():
    fight = lineup(Ann=ordered("Soul Theft", **hurt("Serious")), Bob={"items": ["Heart Box"]}, Eve={"at": (9, 0)}).turn(
        "Ann"
    )
    assert wound(wound(fight, "Bob", "Near Death"), "Bob", "Near Death").wounds("Ann") == ["Serious"]


@pytest.mark.parametrize(
    "ann",
    [
        having("Rampage!", tactics={"turn": ["attack"], "target": "Bob"}),
        {"tactics": doing("attack", "heroic action", "attack", target="Bob"), **HEROIC},
        {"tactics": {"effects": "damage", "turn": ["attack"], "target": "Bob"}, **HEROIC},
    ],
    ids=["rampage", "listed", "usual heroic action"],
)
def test_a_turn_list_goes_on_to_the_next_foe(ann):
    assert attacks(lineup(Ann=ann, Eve={}).turn("Ann", {"attack": 3, "damage": 8}), "Ann") == ["Bob", "Eve"]


def test_one_who_is_stunned_as_it_strikes_does_not_run():
    bob = having("Timely Intervention", tactics={"effects": ["stun"]}, **HEROIC)
    assert lineup(Ann=ordered("Hit and Run"), Bob=bob).turn("Ann", {"Bob attack": 1}).square("Ann") == (0, 0)


def test_the_last_one_standing_cannot_go_on_playing_possum():
    fight = wound(possum().turn("Bob", {"damage": 1}), "Cy", "Incapacitated").turn("Bob")
    assert attacks(fight, "Bob") == ["Ann", "Ann"]
