"""The rules ask a policy, and give it only what is legal. With no dice scripted, Fair hits Fair by 0."""

from item_places import destroy
from staging import DUMMY, Stage

from worldwalker_sim.engine.game import EFFECTS
from worldwalker_sim.engine.tables import Table
from worldwalker_sim.rulesets.worldwalker.rules import actions, readying
from worldwalker_sim.rulesets.worldwalker.rules.policy import Spending
from worldwalker_sim.rulesets.worldwalker.tactics.presets import Presets

MACE = {"weapon": "Mace", **DUMMY}


def duel(policy, ann=None, bob=None, **top):
    return Stage(top, policy=policy, Ann=MACE | (ann or {}), Bob=MACE | (bob or {}))


def buying(bought, **boosts):
    class Buying(Presets):
        def effects(self, hit):
            yield hit, Spending(bought, boosts)

    return Buying


def points_in(fight):
    return {key[1]: int(counts[0]) for key, counts in fight.fights.counts.items() if key[0] == EFFECTS and counts[0]}


def test_a_policy_chooses_the_effects():
    fight = duel(buying({"topple": 1})).turn("Ann")
    assert (fight.get("Bob", "prone"), fight.wounds("Bob")) == (1, [])


def test_it_cannot_spend_more_effect_points_than_the_hit_has():
    fight = duel(buying({"topple": 1, "damage": 1}, damage=1)).turn("Ann", {"Ann attack": 1})
    assert (points_in(fight), fight.wounds("Bob")) == ({"Topple": 1}, [])


def test_it_cannot_grab_with_a_sling():
    fight = duel(buying({"grab": 1}), {"weapon": "Sling"}, distance=1).turn("Ann")
    assert "a hit" in fight.told
    assert (points_in(fight), fight.get("Bob", "holders")) == ({}, 0)


def test_it_cannot_spend_more_experience_on_a_roll_than_its_level_allows():
    class Lavish(Presets):
        def experience(self, r, most_points):
            return 8 * ("attack" in r.tags)

    # Good Experience is four points, and at most two on a roll.
    assert duel(Lavish, {"experience": "Good"}).turn("Ann").left("Ann", "experience") == 2


def test_it_cannot_spend_a_fudge_point_that_it_lacks():
    class Lucky(Presets):
        def sets_dice(self, r):
            return bool(r.tags & {"attack", "evasion"})

    fight = duel(Lucky, {"start": {"fudge_points": 1}}).turn("Ann")
    assert (fight.used("Ann", "Fudge Point: +4"), fight.used("Bob", "Fudge Point: +4")) == (1, 0)


def test_it_blocks_when_it_likes_but_not_while_stunned():
    class Guarded(Presets):
        def __init__(self, sheets):
            super().__init__(sheets)
            self.blockers = Table([True, True])

        def blocks(self, a, by_move):
            return True

    assert duel(Guarded).turn("Ann").used("Bob", "Block") == 1
    assert duel(Guarded).set("Bob", knocked=2).turn("Ann").used("Bob", "Block") == 0


def test_it_takes_no_more_actions_than_a_turn_has():
    class Hasty(Presets):
        def standard_action(self, t):
            for _ in range(3):
                actions.basic_attack(t)

    assert duel(Hasty).turn("Ann").told.count("Ann attacks Bob") == 1


def test_it_cannot_draw_a_weapon_that_it_has_lost():
    class Drawing(Presets):
        def first_actions(self, t):
            readying.swap(t, t.me.of(t.arms.in_slot[1]))

    armed = {"weapon": ["Mace", "Knife"]}
    assert "Ann changes to" in duel(Drawing, armed).turn("Ann").told
    assert "Ann changes to" not in destroy(duel(Drawing, armed), "Ann's Dagger/Knife").turn("Ann").told
