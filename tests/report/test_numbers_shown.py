import pytest

from worldwalker_sim.report import numbers
from worldwalker_sim.report.page import Footer, PageColumn


@pytest.mark.parametrize(
    ("chance", "low", "high", "shown"),
    [
        (0.52137, 0.49, 0.55, "52%"),
        (0.52137, 0.518, 0.524, "52.1%"),
        (0.52137, 0.5211, 0.5217, "52.14%"),
        (0.52137, None, None, "52.1%"),
        (0.0, 0.0, 0.0000384, "<0.004%"),
        (1.0, 0.9999616, 1.0, ">99.996%"),
        (0.0, 0.0, 0.0, "0%"),
        (1.0, 1.0, 1.0, "100%"),
        (0.0002, None, None, "0.02%"),
        (0.9998, None, None, "99.98%"),
        (1e-9, None, None, "<0.0001%"),
    ],
)
def test_a_chance_has_the_digits_that_its_error_supports(chance, low, high, shown):
    assert numbers.percent(chance, low, high) == shown


def test_intervals_and_signs():
    assert numbers.show(0.021, "points", 0.018, 0.024, interval=True) == "+2.1 (+1.8 to +2.4)"
    assert numbers.show(0.5, "percent", 0.5, 0.5, interval=True) == "50.0%"
    assert numbers.points(-0.00001) == "0.0"
    assert numbers.show(1200, "count") == "1,200"


@pytest.mark.parametrize(
    ("chance", "said"),
    [(1 / 12, "1 in 12"), (0.7, "7 in 10"), (0.5, "1 in 2"), (0.00081, "1 in 1,200"), (0.99, "all but 1 in 100")],
)
def test_odds_in_words(chance, said):
    assert numbers.one_in(chance) == said


def test_what_was_never_seen_is_not_called_impossible():
    assert numbers.one_in(0, high=0.0000384) == "under 1 in 26,000"
    assert PageColumn("dead", "Dead", "percent").cell({"dead": 0.0, "dead_low": 0.0, "dead_high": 0.0038}) == "<0.4%"


def test_the_footer_says_how_the_numbers_were_made():
    simulated = Footer("simulated", 2000, 0, "A game", ["ties: defender"], each="option")
    assert simulated.text() == "A game · Simulated · 2,000 fights per option · seed 0 · house rules: ties: defender"
    assert Footer("exact", 1, 0, "A game").text() == "A game · Exact · no house rules"
