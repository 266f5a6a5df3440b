"""Whatever is typed, each parser ends in a result or a refusal."""

from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from worldwalker_sim.rulesets.worldwalker.abilities.language import check_condition
from writing import DUEL, written

from worldwalker_sim.api.files import import_stat_blocks
from worldwalker_sim.dice import notation
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets import NAMES, find_ruleset
from worldwalker_sim.rulesets.loading import load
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


def shaped(shape, depth=3):
    """Values of any shape, with a leaning to the keys that the forms know."""
    single = st.sampled_from([*VALUES, None, True, 2, 2.5, float("nan")]) | st.text(max_size=3)
    if not depth:
        return single
    keys = [key for form in forms_of(shape) for key in form.valid_keys()] or [
        "Knight",
        "Sword",
        "Cleave",
        "count",
        "at",
    ]
    entry = st.sampled_from(keys).flatmap(lambda key: st.tuples(st.just(key), shaped(step(shape, key)[1], depth - 1)))
    items = st.lists(st.deferred(lambda: shaped(step(shape, 0)[1], depth - 1)), max_size=2)
    return st.one_of(st.lists(entry, max_size=2).map(dict), single, items)


@seeded
@given(st.integers(0, len(DUEL)), st.integers(0, 5), jumble(*"[]{}:,-?*&!|>'\"#%@\t\n ", "<<: ", "---", "\n  ", "\\U"))
def test_damaged_yaml(tmp_path, position, cut, noise):
    with suppress(Refusal):
        assert load(written(tmp_path, (DUEL[:position] + noise + DUEL[position + cut :]).encode())).members


@pytest.mark.parametrize("game", NAMES)
@seeded
@given(data=st.data())
def test_scenarios_of_any_shape(game, data):
    ruleset = find_ruleset(game)
    body = {"attack": 1, "defense": 1, "damage": "d6", "survival": 5} if game == "gods-and-monsters" else {}
    part = data.draw(st.sampled_from([ruleset.character_form, ruleset.settings_form, Frame]))
    drawn = data.draw(shaped(part, 4).filter(lambda value: isinstance(value, dict)))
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
            assert scenario.ruleset.stock.odds(text, scenario).results is not None


@seeded
@given(
    jumble(
        *["()", ".", "<", ">=", "==", "=", "+", "-", "*", "/", "**", "[", "]", ",", "'", "and", "or", "not", "target", "me", "wounds", "points", "Great", "1", "1e999", "lambda"], glue=" "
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
