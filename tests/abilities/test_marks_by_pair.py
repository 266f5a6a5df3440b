"""Two who have one ability each get its whole effect, and what overlaps runs out separately."""

import pytest
from lineups import MISS, PRACTISED, THRIFTY, dealt, having, hurt, lineup, lucky
from staging import Stage, doing

from worldwalker_sim.rulesets.worldwalker.rules import state


def ordered(name, *more, **sheet):
    return having(name, tactics={"turn": [name, *more, "wait"]}, **sheet)


def tier(fight, name):
    return state.tier(fight.who(name), "knocked")


def test_each_may_demand_a_surrender_once():
    fight = lineup(Ann=ordered("Demand Surrender"), Cy=ordered("Demand Surrender"), Bob=hurt("Critical"))
    for name in ("Ann", "Cy", "Ann", "Cy"):
        fight.turn(name)
    assert (fight.used("Ann", "Demand Surrender"), fight.used("Cy", "Demand Surrender")) == (1, 1)


def test_a_second_curse_leaves_the_first():
    ann = having("Curse", use="always", tactics={"turn": ["Curse", "wait"]}, **lucky())
    fight = lineup(Ann=ann, Cy=ordered("Curse")).turn("Ann").turn("Cy").turn("Bob", {"attack": 4})
    assert (fight.wounds("Ann"), fight.left("Ann", "fudge")) == ([], 0)


def test_two_bodyguards_each_strike_back():
    guard = ordered("Bodyguard", **PRACTISED)
    bob = {"tactics": {"based_on": "plain", "target": "Ann"}}
    fight = lineup(Ann={}, Cy=guard, Di=guard | {"at": (0, -1)}, Bob=bob).turn("Cy").turn("Di")
    fight.turn("Bob", {"attack": [-4, -4, -4]})
    assert (fight.told.count("Cy attacks Bob"), fight.told.count("Di attacks Bob")) == (1, 1)


def test_misses_count_toward_each_ritual_apart():
    warded = having("Three Strikes", "rituals")
    fight = lineup(Ann=warded, Cy=warded, Bob={"tactics": {"based_on": "plain", "target": "Ann"}})
    fight.turn("Bob", MISS).turn("Bob", MISS).set("Ann", x=fight.get("Ann", "x") - 15)
    fight.turn("Bob", MISS)
    assert fight.wounds("Bob") == []
    assert fight.set("Ann", x=fight.get("Ann", "x") + 15).turn("Bob", MISS).wounds("Bob") == ["Critical"]


def test_two_freeze_rays_restrain_once():
    ray = ordered("Freeze Ray", weapon="Unarmed")
    fight = lineup(Ann=ray, Cy=ray, Bob={"ddf": 20}).turn("Ann", {"attack": 2}).turn("Cy", {"attack": 2}).turn("Bob")
    assert "Bob rolls attack: Fair (-1 Freeze Ray), " in fight.told


def test_a_trick_and_a_blow_daze_separately():
    fight = lineup(Ann=ordered("Mind Trick"), Bob={"tactics": doing()}).turn("Ann").turn("Bob")
    fight.set("Bob", knocked=state.DAZED).turn("Ann", {"Ann willpower": -2})
    assert tier(fight, "Bob") == state.DAZED
    assert tier(fight.turn("Bob"), "Bob") == 0


def test_two_tricks_end_on_their_own_casters_turns():
    fight = lineup(Ann=ordered("Mind Trick"), Cy=ordered("Mind Trick"), Bob={"tactics": doing()}).turn("Ann").turn("Cy")
    assert tier(fight.turn("Ann", {"Ann willpower": -2}), "Bob") == state.DAZED
    assert tier(fight.turn("Cy", {"Cy willpower": -2}), "Bob") == 0


def test_each_is_invisible_to_the_foe_whom_it_has_gazed_at():
    fight = lineup(Ann=ordered("Evil Eye"), Cy=ordered("Evil Eye"), Bob={"tactics": doing("attack", target="Ann")})
    fight.turn("Ann").turn("Cy").turn("Bob", {"attack": 4, "concealment": 1})
    assert "Great concealment spoils the aim" in fight.told


def test_a_foe_who_has_hurt_two_is_resented_by_both():
    inspiring = having("Inspire Retaliation", use="always", tactics=THRIFTY)
    fight = lineup(teamwork=1, Ann=inspiring, Cy=inspiring, Bob={"tactics": {"based_on": "plain", "target": "Ann"}})
    fight.turn("Bob", {"damage": 1}).set("Ann", x=fight.get("Ann", "x") - 15).turn("Bob", {"damage": 1})
    assert dealt(fight.turn("Cy", {"damage": 1}))[-1] == 8


VENOM = {
    "choice": "trait",
    "marks": {"poisoned": {"lasts": "encounter", "rules": [{"modifies": "attack", "by": "-me.count(poisoned)"}]}},
    "rules": [
        {"action": "minor", "if": "foe.count(poisoned) < 1", "do": [{"count": {"name": "poisoned", "of": "foe"}}]}
    ],
}


@pytest.mark.parametrize(("stacks", "second", "result"), [("yes", 1, "Poor"), ("no", 0, "Mediocre")])
def test_homebrew_counts_are_each_owners_own_unless_they_do_not_stack(stacks, second, result):
    venom = {**VENOM, "marks": {"poisoned": {**VENOM["marks"]["poisoned"], "stacks": stacks}}}
    biter = {"abilities": ["Venom"], "tactics": doing("Venom")}
    top = {"abilities": {"Venom": venom}, "sides": {"Us": ["Ann", "Cy"], "Them": ["Bob"]}, "distance": 1}
    fight = Stage(top, Ann=biter, Cy=biter, Bob={"tactics": "plain"}).turn("Ann").turn("Cy").turn("Ann").turn("Bob")
    assert (fight.used("Ann", "Venom"), fight.used("Cy", "Venom")) == (1, second)
    assert f"dice +0, for {result}" in fight.told.split("Bob rolls attack")[1].splitlines()[0]


def test_a_marks_rules_take_the_brackets_of_whoever_put_it_there():
    rules = [{"modifies": "attack", "by": "-1", "if": "foe.kind(choice)"}]
    hex_ = {"choice": "species", "marks": {"hexed": {"lasts": "encounter", "rules": rules}}}
    hex_["rules"] = [{"action": "minor", "do": [{"mark": {"name": "hexed", "to": "foe"}}]}]
    top = {"abilities": {"Hex": hex_}, "sides": {"Us": ["Ann", "Cy"], "Them": ["Bob"]}, "distance": 1}
    ann, cy = ({"species": kind, "abilities": [f"Hex ({kind})"], "tactics": doing("Hex")} for kind in ("elf", "orc"))
    fight = Stage(top, Ann=ann, Cy=cy, Bob={"tactics": doing("attack", target="Cy")})
    assert "-1 Hex" not in fight.turn("Ann").turn("Bob", MISS).told
    assert "-1 Hex" in fight.turn("Cy").turn("Bob", MISS).told


@pytest.mark.parametrize("lasts", ["its next turn", "my next turn"])
def test_ones_own_mark_knows_whom_it_is_about(lasts):
    mark = {"lasts": lasts, "rules": [{"modifies": "damage", "by": 2, "if": "foe.is_other"}]}
    grudge = {
        "marks": {"sore": mark},
        "rules": [{"action": "minor", "do": [{"mark": {"name": "sore", "about": "foe"}}]}],
    }
    ann = {"weapon": "Mace", "abilities": ["Grudge"], "tactics": doing("Grudge", "attack")}
    assert dealt(Stage({"abilities": {"Grudge": grudge}}, Ann=ann, Bob={"tactics": "plain"}).turn("Ann")) == [6]
