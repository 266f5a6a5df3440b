import pytest

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.names import find, fold
from worldwalker_sim.scenario.scalars import read_number, read_whole, read_yes_no, split_list


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("'Tis but a Scratch!", "tis but a scratch"),
        ("Fortune’s Favorite", "Fortunes favorite"),
        ("Medium, Flexible", "medium_flexible"),
        ("Armour\u00a0Expert", "ARMOR EXPERT"),
        ("Gods & Monsters", "gods-and-monsters"),
        ("AK-47", "ak 47"),
    ],
)
def test_spellings_of_one_name(one, other):
    assert fold(one) == fold(other)


@pytest.mark.parametrize(
    ("one", "other"), [("Sword +1", "Sword -1"), ("Sword -1", "Sword 1"), ("🐺", "🐻"), ("?", "!")]
)
def test_different_names_stay_apart(one, other):
    assert fold(one) != fold(other)


def test_half_of_a_double_name_stands_for_it():
    assert find("knife", ["Dagger/Knife", "Throwing Knife"], "weapon") == "Dagger/Knife"


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(Refusal, match=r"Unknown weapon 'Swrod'\. Did you mean 'Sword'\?"):
        find("Swrod", ["Spear", "Sword"], "weapon")


@pytest.mark.parametrize("text", ["1000000", "1e6", "1,000,000", "1M", "1 m", "1 000 000", "1000k", "+1 million", 1e6])
def test_a_million(text):
    assert read_whole(text) == 1_000_000


@pytest.mark.parametrize(
    ("text", "number"), [("−2", -2), ("–2", -2), ("007", 7), ("010", 10), ("2.0", 2), ("2.5k", 2500)]
)
def test_whole_numbers(text, number):
    assert read_whole(text) == number


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1.000", "two ways"),
        ("1.000.000", "two ways"),
        ("1,5", "with a dot"),
        ("2.5", "not a whole number"),
        ("nan", "not a whole number"),
        ("1e999", "not a whole number"),
        (True, "not a whole number"),
        ("101", "from 0 to 100"),
        (["1"], "single value"),
    ],
)
def test_doubtful_numbers_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_whole(text, 0, 100)


def test_percentages():
    assert read_number("20 %") == 0.2


def test_yes_and_no():
    assert [read_yes_no(text) for text in ("Yes", "ON", True, "no", "False", 0)] == [True] * 3 + [False] * 3
    with pytest.raises(Refusal, match="yes or no"):
        read_yes_no("-1")


def test_a_list_on_one_line_keeps_brackets_whole():
    assert split_list("Cleave, Specialist (Ax, Sword); Dodge,") == ["Cleave", "Specialist (Ax, Sword)", "Dodge"]
