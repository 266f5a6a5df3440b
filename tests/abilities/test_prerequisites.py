"""An ability whose prerequisite is lacking goes unused. The fight still runs, and says why."""

import pytest
from program import run
from staging import Stage, doing

import worldwalker_sim as ww

RIPOSTE = {"requires": ["Expert Parry", "Fencing"], "rules": [{"action": "standard", "do": [{"damage": "1"}]}]}
LACKING = [
    ({"abilities": ["Spiritual Strike"]}, {"abilities": ["Attune to Weapon"]}, "attuned"),
    ({"abilities": ["Arrow Cutting Shield"]}, {"abilities": ["Attune to Weapon (Mace)"]}, "attuned"),
    ({"abilities": ["Spiritual Strike", "Attune to Weapon (Spear)"]}, {"spare_weapons": ["Spear"]}, "such a weapon"),
    ({"abilities": ["Unwholesome Utterance"], "magic": "Great"}, {"support": {"Alien Magic": "Poor"}}, "Alien Magic"),
    ({"abilities": ["Evil Eye (Black Magic)"]}, {"support": {"Black Magic": "Fair"}}, "Black Magic"),
    ({"abilities": ["Sanctuary"], "focus": "none"}, {"focus": "holy symbol"}, "holy symbol"),
    ({"abilities": ["Riposte"], "support": {"Fencing": "Fair"}}, {"abilities": ["Expert Parry"]}, "Expert Parry"),
]


def scenario(ann):
    return {"abilities": {"Riposte": RIPOSTE}, "characters": {"Ann": {"weapon": "Mace", **ann}, "Bob": {}}}


def refusals(ann):
    result = ww.duel(scenario(ann), fights=10, set={"rehearse": "no", "max_rounds": 2})
    return [line for line in result.to_dict()["warnings"] if "Ann cannot use" in line]


@pytest.mark.parametrize(("ann", "cure", "reason"), LACKING)
def test_the_result_says_what_is_lacking(ann, cure, reason):
    assert any(reason in line for line in refusals(ann))
    assert refusals({**ann, **cure, "abilities": [*ann["abilities"], *cure.get("abilities", [])]}) == []


def test_it_goes_unused_even_when_ordered():
    ann = {"abilities": ["Unwholesome Utterance"], "tactics": doing("Unwholesome Utterance")}
    assert Stage(Ann=ann, Bob={}).turn("Ann").dice.rolled == []


def test_validate_says_so_too(tmp_path):
    file = tmp_path / "monk.yaml"
    file.write_text(
        "characters:\n  Monk: {weapon: Spear, abilities: [Spiritual Strike]}\n  Bob: {}\n", encoding="utf-8"
    )
    result = run("validate", str(file))
    assert (result.exit_code, "Monk cannot use Spiritual Strike" in result.output) == (0, True)
