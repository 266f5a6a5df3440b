import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from worldwalker_sim.dice.distribution import Distribution
from worldwalker_sim.dice.notation import distribution
from worldwalker_sim.errors import Refusal

FUDGE = icepool.Die([-1, 0, 1])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4dF", 4 @ FUDGE),
        ("4df − 4DF", 4 @ FUDGE - 4 @ FUDGE),
        ("1d8+1", icepool.d8 + 1),
        ("d20", icepool.d20),
        ("d%", icepool.d100),
        ("2d6 - 1d4 + 3 - 1", 2 @ icepool.d6 - icepool.d4 + 2),
        ("-d4", -icepool.d4),
        ("30d12", 30 @ icepool.d12),
        ("7", icepool.Die([7])),
    ],
)
def test_dice_agree_with_icepool(text, expected):
    found = distribution(text)
    assert dict(found.ways) == dict(expected.items())
    assert found.mean == pytest.approx(float(expected.mean()))
    assert found.deviation == pytest.approx(float(expected.sd()))


def test_sums_and_differences_agree_with_icepool():
    lopsided = Distribution.of([1, 1, 5]) - Distribution.of([0, 2]) + 1
    assert dict(lopsided.ways) == dict((icepool.Die([1, 1, 5]) - icepool.Die([0, 2]) + 1).items())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Cannot read"),
        ("2d", "Cannot read"),
        ("2d6 3", 'at "3"'),
        ("2d6*2", r'at "\*2"'),
        ("0d6", "0 dice"),
        ("1d0", "from 1 to 1,000 sides"),
        ("101d6", "at most 100 dice"),
        ("99999999999d99", "at most 100 dice"),
        ("100d1000", "different results"),
        ("d6+9999999", "at most 1,000,000"),
        ("1+" * 200, "200 characters"),
    ],
)
def test_a_bad_roll_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        distribution(text)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.text("0123456789dDfF%+-− x.²٣", max_size=9))
def test_any_text_ends_in_a_distribution_or_a_refusal(text):
    try:
        found = distribution(text)
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert found.at_least(min(found.ways)) == 1
