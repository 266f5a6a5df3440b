"""What must be true of the catalogue as a whole."""

import pytest
from program import text

from worldwalker_sim.rulesets.worldwalker.abilities.catalogue import KINDS, Catalogue
from worldwalker_sim.rulesets.worldwalker.abilities.verbs import VERBS

ENTRIES = Catalogue().entries(None)
SIMULATED = [entry for entry in ENTRIES.values() if entry.form.status == "simulated"]


def test_it_has_everything_in_the_book():
    counts = {kind: sum(not each.form.monstrous for each in Catalogue().entries(kind).values()) for kind in KINDS}
    assert (counts, len(ENTRIES)) == ({"abilities": 130, "items": 17, "rituals": 20}, 167 + 9)


def test_each_entry_is_described_in_one_line():
    assert [name for name, entry in ENTRIES.items() if not entry.form.about.strip() or "\n" in entry.form.about] == []


def test_an_entry_has_either_rules_or_a_reason():
    for name, entry in ENTRIES.items():
        is_simulated = entry.form.status == "simulated"
        assert (bool(entry.take().rules), bool(entry.form.reason)) == (is_simulated, not is_simulated), name


def test_at_most_one_in_ten_has_a_python_verb_of_its_own():
    """That is a verb declared to be special, or one that no other entry uses."""
    users = {verb: {e.name for e in SIMULATED if any(verb in rule.verbs for rule in e.take().rules)} for verb in VERBS}
    special = {name for verb, names in users.items() if VERBS[verb].special or len(names) == 1 for name in names}
    assert 0 < len(special) <= len(SIMULATED) / 10, special


@pytest.mark.parametrize(("ability", "warns"), [("Patron Entity", True), ("Iron Skin", False)])
def test_a_result_warns_of_an_entry_that_is_not_simulated(ability, warns):
    quickly = ("--set", "rehearse=no", "--fights", 100, "--workers", 1)
    shown = text("duel", "Guard", "Bandit", "--set", f"Guard.abilities={ability}", *quickly)
    assert (f"Guard has {ability}, which is not simulated" in " ".join(shown.split())) is warns
