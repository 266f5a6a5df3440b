"""Whatever is typed, each parser ends in a result or a refusal."""

from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from writing import DUEL, written

from worldwalker_sim.api.files import import_stat_blocks
from worldwalker_sim.dice import notation
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets import NAMES
from worldwalker_sim.rulesets.contract.ruleset import find_ruleset
from worldwalker_sim.rulesets.loading import load
from worldwalker_sim.rulesets.worldwalker.abilities.language import check_condition
from worldwalker_sim.scenario.outline import Frame
from worldwalker_sim.scenario.shapes import forms_of, step

seeded = settings(
    derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
VALUES = [
    "Great",
    "Good+M",
    "Sword",
    "none",
    "Knight",
    "Goblin x2",
    "d8+1",
    "plain",
    "Cleave",
    "yes",
    "-1",
    "3",
    "1e9",
    "",
]


def jumble(*words, glue="", most=12):
    return st.lists(st.sampled_from(words) | st.text(max_size=2), max_size=most).map(glue.join)


def shaped(random, shape, depth, kind=None):
    """A value of any shape, with a leaning to the keys that the forms know."""
    kind = kind or random.choice([dict, dict, list, str, str] if depth else [str])
    if kind is str:
        return random.choice([*VALUES, None, True, 2, 2.5, float("nan")])
    if kind is list:
        return [shaped(random, step(shape, 0)[1], depth - 1) for _ in range(random.randint(0, 2))]
    keys = [key for form in forms_of(shape) for key in form.valid_keys()] or ["Knight", "Sword", "count", "at", "foes"]
    return {key: shaped(random, step(shape, key)[1], depth - 1) for key in random.choices(keys, k=random.randint(1, 2))}


@seeded
@given(st.integers(0, len(DUEL)), st.integers(0, 5), jumble(*"[]{}:,-?*&!|>'\"#%@\t\n ", "<<: ", "---", "\n  ", "\\U"))
def test_damaged_yaml(tmp_path, position, cut, noise):
    with suppress(Refusal):
        assert load(written(tmp_path, (DUEL[:position] + noise + DUEL[position + cut :]).encode())).members


@pytest.mark.parametrize("game", NAMES)
@seeded
@given(random=st.randoms(use_true_random=True))
def test_scenarios_of_any_shape(game, random):
    ruleset = find_ruleset(game)
    body = {"attack": 1, "defense": 1, "damage": "d6", "survival": 5} if game == "gods-and-monsters" else {}
    part = random.choice([ruleset.character_form, ruleset.settings_form, Frame])
    drawn = shaped(random, part, 4, dict)
    is_sheet = part is ruleset.character_form
    scenario = {"characters": {"Knight": body | drawn if is_sheet else body, "Raider": body}}
    scenario |= {} if is_sheet else {key: drawn[key] for key in drawn.keys() - {"include", "roster"}}
    with suppress(Refusal):
        assert load(scenario, ruleset=game).game().members


@seeded
@given(
    jumble("Knight", "sides", "day", "characters", "count", "tactics", "abilities", "1", "based_on", glue=".", most=4),
    st.sampled_from(["=", "+=", "-="]),
    st.sampled_from([*VALUES, "[a, {b: c}]", "{", "{Knight: 2}"]),
)
def test_settings(path, sign, value):
    with suppress(Refusal):
        assert load({"characters": {"Knight": {"abilities": ["Cleave"]}, "B": {}}}, set=path + sign + value).members


@seeded
@given(jumble("Name", "Melee", "Wounds", "Side", "start", "Good", "A", "Orc", *',,,;\t\n\n"[-.', most=25))
def test_rosters(tmp_path, text):
    with suppress(Refusal):
        assert load(written(tmp_path, f"Name,{text}".encode(), "party.csv"), needs_sides=False).characters


@seeded
@given(jumble("4dF", "d", "8", "0", "999999999999", "+", "-", "−", "M", " vs ", "Great", "(", ")", "%", " ", most=6))
def test_dice(text):
    with suppress(Refusal):
        assert notation.parse(text) is not None
    for game in NAMES:
        scenario = load(ruleset=game, needs_sides=False)
        with suppress(Refusal):
            assert scenario.ruleset.reference.odds(text, scenario).results is not None


@seeded
@given(
    jumble(
        *[
            "()",
            ".",
            "<",
            ">=",
            "==",
            "=",
            "+",
            "-",
            "*",
            "/",
            "**",
            "[",
            "]",
            ",",
            "'",
            "and",
            "or",
            "not",
            "target",
            "me",
            "wounds",
            "points",
            "Great",
            "1",
            "1e999",
            "lambda",
        ],
        glue=" ",
    )
)
def test_conditions(text):
    try:
        check_condition(text, "hit")
    except Refusal as refusal:
        assert str(refusal).strip()


@seeded
@given(
    jumble(
        *["Melee", "Endurance", "Wounds", "Scratch", "Name", "Weapon", "Abilities", "Hero Points", "Support", "Attack"],
        *["Good", "Fit", "Sword", "Cleave", "Maren", "3/5", "●○", "[b]", "<li>", "tactics", "scale", "none", "2"],
        *["\n", "\n", "\n\n", ": ", ": ", " – ", ", ", " ", "\t", "(", ")"],
        most=25,
    )
)
def test_stat_blocks_are_refused_or_make_a_scenario_that_loads(tmp_path, text):
    try:
        made = import_stat_blocks({"post": text})
    except Refusal as refusal:
        assert "No stat block was found" in str(refusal)
    else:
        assert set(made.names) <= set(load(written(tmp_path, made.text.encode())).characters)
