"""A bad combat effect is refused with its line and the cause. In each case the mistake is on the last line."""

import pytest

from worldwalker_sim.api.files import validate
from worldwalker_sim.errors import Refusal

CHANGE = "changes:\n  effects:\n    Knock Out:\n      about: Mine.\n      "
TRIP = "\n    do: [{make: {state: prone, to: foe}}]\n    "
NEW = f"effects:\n  Trip:{TRIP}"
COPY = ": {based_on: Tire}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((f"{CHANGE}cost: {cost}", "from 1 to 30") for cost in (0, -1, 999)),
        *((f"{CHANGE}cost: {cost}", "not a whole number") for cost in (2.5, "lots")),
        (f"{CHANGE}cots: 3", "Did you mean 'cost'"),
        (f"{CHANGE}banned: maybe", "yes or no"),
        (f"{CHANGE}stun: 1", "more than the one before it"),
        (f"{CHANGE}tiers: {{stnu: 3}}", "Did you mean 'stun'"),
        (f"{CHANGE}tiers: [3]", "a group of keys"),
        (f"{CHANGE}acting: none", "needs an Acting Value"),
        (f"{CHANGE}based_on: Tire", "for a new effect"),
        ("changes:\n  effects:\n    Disram: {cost: 3}", "Did you mean 'Disarm'"),
        ("changes:\n  effects:\n    Stun: {cost: 3}", "part of Knock Out"),
        ("changes:\n  effects:\n    Tire: {numbers: {pipz: 2}}", "Did you mean 'pips'"),
        ("changes:\n  effects:\n    Damage: {cost: 2}", "Damage cannot be changed"),
        ("changes:\n  effects:\n    Damage: {banned: yes}", "Damage cannot be changed"),
        ("changes:\n  effects: [Disarm]", "each effect's name"),
        ("effects:\n  Trip:", "does nothing"),
        ("effects:\n  Trip: [prone]", "a group of keys"),
        (f"effects:\n  grab{COPY}", "already a 'Grab'"),
        (f"effects:\n  Greedy{COPY}", "means something in tactics"),
        (f"effects:\n  Power Attack{COPY}", "is an ability"),
        (f"effects:\n  Hit x2{COPY}", "could not name"),
        ("effects:\n  Trip: {based_on: Trip}", "circle"),
        ("effects:\n  Trip:\n    do:\n      - psuh", "Did you mean 'push'"),
        ("effects:\n  Trip:\n    do:\n      - attack", "cannot attack"),
        ("effects:\n  Trip:\n    do:\n      - make: prone", "Say whom"),
        (f"{NEW}resisting: [fortitud]", "Did you mean 'fortitude'"),
        (f"{NEW}acting: melee", "Nothing resists"),
        (f"{NEW}if: foe.pron", "Did you mean 'foe.prone'"),
        (f"{NEW}worth: 500", "from 0 to 100"),
        (f"{NEW}numbers: [1]", "a group of keys"),
        (f"{NEW}numbers: {{cost: 1}}", "another name"),
        (f"{NEW}tiers: {{big: {{extra: 0}}}}", "from 1 to 30"),
        (f"{NEW}marks: {{sore: {{lasts: day, start: 1}}}}", "Nobody starts"),
        (f"{NEW}marks: {{sore: {{lasts: day, rules: [{{modifies: reach, by: 1}}]}}}}", "before the fight"),
        (f"{NEW}cost: 1\ncharacters: {{Ann: {{tactics: {{effects: [trpi]}}}}}}", "Did you mean 'trip'"),
        ("ruleset: terra-incognita\neffects: {}", "belongs to Worldwalker"),
        ("ruleset: gods-and-monsters\nchanges: {effects: {}}", "belongs to Worldwalker"),
    ],
)
def test_it_is_refused(text, cause, tmp_path):
    (file := tmp_path / "mine.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(Refusal) as refusal:
        validate(file)
    assert str(refusal.value).startswith(f"{file}, line {len(text.splitlines())}: ")
    assert cause in str(refusal.value)


def test_tactics_that_name_a_bad_effect_are_not_refused_as_well():
    with pytest.raises(Refusal) as refusal:
        validate({"effects": {"Trip": {"cost": 0}}, "characters": {"Ann": {"tactics": {"effects": "Trip"}}}})
    assert "tactics" not in str(refusal.value)
