"""Changed and new combat effects, through the commands."""

import pytest

import worldwalker_sim as ww
from worldwalker_sim.api.files import schema

PLAIN = {"melee": "Good", "weapon": "Sword", "tactics": "plain"}
SENSIBLE = PLAIN | {"tactics": {"rehearse": "no"}}
SLAY = {"cost": 2, "do": [{"make": {"state": "surrendered", "to": "foe"}}]}
BLIND = {
    "do": [{"mark": {"name": "blinded", "to": "foe"}}],
    "marks": {"blinded": {"lasts": "encounter", "rules": [{"modifies": "attack", "by": -3}]}},
}
FEW = {"fights": 300, "workers": 1}


def fight(ann=PLAIN, bob=PLAIN, **top):
    return {"characters": {"Ann": ann, "Bob": bob}, "rules": {"wound_boxes": [1] * 6}, **top}


def buying(effects):
    return PLAIN | {"tactics": {"based_on": "plain", "effects": effects}}


def test_exact_odds_of_an_effect_that_ends_the_fight():
    # Good beats Fair by 1 or more in 3,834 of 6,561 rolls, less the 21 in which only the floor of Poor stops it.
    waiting = PLAIN | {"tactics": {"based_on": "plain", "turn": ["wait"]}, "ddf": 20}
    odds = ww.duel(fight(buying("slay"), waiting, effects={"Slay": SLAY}, max_rounds=1), exact=True)
    assert odds.sides[0]["win"] == pytest.approx((3834 - 21) / 6561)


@pytest.mark.parametrize("tactics", ["greedy", "random"])
def test_default_tactics_follow_bans_and_prices_and_try_what_is_new(tactics):
    def bought(**top):
        return set(ww.duel(fight(buying(tactics), **top), **FEW).characters[0]["effects"])

    changes = {"effects": {"Grab": {"banned": "yes"}, "Knock Out": {"cost": 20}}}
    assert {"Grab", "Knock Out"} <= bought()
    assert bought(changes=changes, effects={"Blind": BLIND}) & {"Grab", "Knock Out", "Blind"} == {"Blind"}


def test_of_two_new_effects_at_one_price_neither_hides_the_other():
    bought = ww.duel(fight(SENSIBLE, effects={"Slay": SLAY, "Cow": SLAY}), **FEW).characters[0]["effects"]
    assert bought["Slay"] == pytest.approx(bought["Cow"], rel=0.4)


def test_a_result_names_the_changes_and_the_tactics_that_they_upset():
    changes = {"disarm.cost": 3, "Grab.banned": "yes", "changes.effects.Knock Out.stun.cost": 3, "Tire.pips": 2}
    result = ww.duel(fight(buying(["disarm x2", "grab"])), set=changes, **FEW)
    assert result.house_rules.items() >= {
        ("Disarm cost", "3"),
        ("Grab", "banned"),
        ("Knock Out stun cost", "3"),
        ("Tire pips", "2"),
    }
    assert [line for line in result.warnings if "go on damage" in line] == [
        "In Ann's tactics, disarm x2 is short of the 3 that it costs, so those points go on damage.",
        "In Ann's tactics, grab is banned, so those points go on damage.",
    ]
    assert result.sides == ww.duel(fight(), **FEW).sides


@pytest.mark.parametrize(
    ("ann", "cost", "warning"),
    [(PLAIN, 2, "nobody's tactics ask for it: Slay"), (SENSIBLE, 20, "in 300 fights: Slay"), (SENSIBLE, 2, None)],
)
def test_a_result_warns_of_a_new_effect_that_was_never_bought(ann, cost, warning):
    warnings = ww.duel(fight(ann, effects={"Slay": SLAY}), set={"Slay.cost": cost}, **FEW).warnings
    assert [warning in line for line in warnings if line.startswith("Never bought")] == [True] * bool(warning)


def test_each_cell_of_a_sweep_has_its_own_price(tmp_path):
    source = fight(buying("slay"), effects={"Slay": SLAY})
    rows = ww.sweep(source, "Slay.cost=1,3,20", store=tmp_path, **FEW)["rows"]
    assert rows[0]["win"] > rows[1]["win"] > rows[2]["win"]
    for row, cost in zip(rows, (1, 3, 20), strict=True):
        assert ww.sweep(source, f"Slay.cost={cost}", store="none", **FEW)["rows"][0]["win"] == row["win"]


def test_files_merge_key_by_key(tmp_path):
    (tmp_path / "errata.yaml").write_text("changes: {effects: {DISARM: {Take: {banned: yes}}}}", encoding="utf-8")
    rows = ww.built_in("effects", with_=[tmp_path / "errata.yaml"], set={"Disarm.cost": 4})["rows"]
    assert (rows[1]["name"], rows[1]["cost"], rows[1]["tiers"]) == ("Disarm", 4, "take (banned), shield (6)")


def test_copies_of_the_books_records_play_as_they_do():
    for name, line in (("Knock Out", "stun"), ("Disarm", "take"), ("Hinder", "worse"), ("Scoot", "2 squares")):
        copy = ww.show(name).definition["changes"]["effects"][name]
        theirs = ww.duel(fight(buying([f"{name} {line}"])), **FEW)
        ours = ww.duel(fight(buying([f"Copy {line}"]), effects={"Copy": copy}), **FEW)
        assert (ours.sides, ours.mean_rounds) == (theirs.sides, theirs.mean_rounds)
        assert "Copy" in ours.characters[0]["effects"]


def test_compare_prices_only_what_was_bought():
    new = {"Slay": SLAY, "Dear": SLAY | {"cost": 20}, "Waste": {"do": [{"make": {"state": "standing", "to": "me"}}]}}
    source = fight(effects=new, changes={"effects": {"Grab": {"banned": True}}})
    rows = ww.compare("effects", source, only="Slay, Dear, Waste, Grab, Sunder", exact=True, workers=1)["rows"]
    assert {row["option"]: row["verdict"] for row in rows} == {
        **{"Slay": "better", "Waste": "worse", "Grab": "not applicable"},
        **dict.fromkeys(("Dear", "Sunder"), "not tried"),
    }
    assert rows[0]["before"] == pytest.approx(0.5)


def test_compare_changes_prices_a_ban_in_the_fight_as_it_stands():
    source = fight(buying("random"), changes={"effects": {"Grab": {"banned": True}}})
    (row,) = ww.compare("changes", source, **FEW)["rows"]
    assert row["change"]
    assert not row["setting"]


def test_solve_takes_up_a_new_effect_and_its_card_wins_what_it_says(tmp_path):
    source = fight(effects={"Blind": BLIND}, changes={"effects": {"Tire": {"banned": True}, "Knock Out": {"cost": 2}}})
    result = ww.solve(source, save=tmp_path / "card.yaml", fights=50, workers=1)
    assert (result.method, result.menu) == ("exact", ["Damage", "Knock Out", "Blind"])
    assert result.card_win > 0.6
    assert "tire" not in [row["strategy"] for row in result["rows"]]
    assert ww.duel(source, with_=tmp_path / "card.yaml", exact=True).sides[0]["win"] == pytest.approx(result.card_win)


def test_a_search_takes_up_a_new_effect():
    result = ww.solve(fight(effects={"Slay": SLAY | {"cost": 1}}), search=True, **FEW)
    assert "slay" in str(result.tactics)


def test_the_schema_offers_the_effects_and_their_keys():
    text = str(schema("worldwalker"))
    assert "'Knock Out': {" in text
    assert "The least Effect Points that buy it." in text


def test_compare_changes_has_plain_fighters_choose_their_effects():
    sheet = {"weapon": "Sword", "armor": "Heavy Rigid", "melee": "Great", "tactics": "plain"}
    source = {"characters": {"Ann": sheet, "Bob": sheet}, "changes": {"effects": {"Tire": {"banned": "yes"}}}}
    (row,) = ww.compare("changes", source, **FEW)["rows"]
    assert (row["verdict"] != "not tried", row["setting"]) == (True, "with everyone choosing their effects")
