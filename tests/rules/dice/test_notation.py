import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import DiceError, Limits, Scripted, Seeded, parse, roll
from tests.rules.conformance import assert_worded
from tests.third_game import GAME


@pytest.mark.parametrize(
    ("formula", "faces", "total"),
    [
        ("4D8", [8, 1, 2, 3], 14),
        ("d20", [20], 20),
        ("1Du4", [3], 3),
        ("1dU4", [3], 3),
        ("d%", [100], 100),
        ("d%", [1], 1),
        ("1d6 + -1", [4], 3),
        ("1d20 -5", [11], 6),
        ("1d6 + \u22121", [4], 3),
        ("1d20 \u22125", [11], 6),
        ("1d6-6", [2], -4),
        ("1d6-1d4", [2, 3], -1),
        ("2d20kh1 + 5", [18, 9], 23),
        ("2d20kl1", [18, 9], 9),
        ("3d10kh2+5", [4, 9, 2], 18),
        ("3d6kh2", [4, 2, 2], 6),
        ("7", [], 7),
    ],
)
def test_totals(formula, faces, total):
    result = roll(formula, Scripted(faces))
    assert (result.total, list(result.faces)) == (total, faces)


def test_of_two_equal_dice_only_one_is_dropped():
    assert [die.face for die in roll("3d6kh2", Scripted([4, 2, 2])).dice if die.dropped] == [2]


def test_only_a_usage_die_runs_down_and_only_on_one_or_two():
    dice = roll("3Du6+1d6", Scripted([1, 2, 3, 1])).dice
    assert [die.runs_down for die in dice] == [True, True, False, False]


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("0d6", "dice_none"),
        ("1d0", "dice_sides"),
        ("1d1001", "dice_sides"),
        ("3d10k", "dice_keep_missing"),
        ("2d6kh3", "dice_keep_count"),
        ("2d6kh0", "dice_keep_count"),
        pytest.param("9" * 5000, "dice_too_long", id="5000 digits"),
        pytest.param("+".join(["1d6"] * 600), "dice_too_long", id="600 terms"),
        ("60d6+41d4", "dice_too_many"),
        ("1d6+99999999", "dice_number_too_large"),
        ("999999+999999", "dice_number_too_large"),
        ("1Du7", "dice_usage_size"),
        ("  ", "dice_empty"),
        ("1d6+", "dice_unreadable"),
        ("1d6 2", "dice_unreadable"),
        ("1d20 dex save", "dice_unreadable"),
        ("\u0663d6", "dice_unreadable"),
    ],
)
def test_bad_notation_names_its_cause(formula, cause):
    with pytest.raises(DiceError) as raised:
        roll(formula, Scripted([]))
    assert raised.value.code == cause
    assert_worded(GAME, raised.value.phrase)


def test_the_limits_are_inclusive_and_can_be_changed():
    assert len(roll("100d1000", Seeded(1)).dice) == 100
    with pytest.raises(DiceError, match="dice_too_many"):
        parse("3d6", Limits(dice=2))


NOTATION = st.from_regex(
    r"([+-]{0,2} ?\d{0,3}([dD]u?(\d{1,4}|%)(k[hl]?\d?)?)?){1,4}", fullmatch=True
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text() | st.text("0123456789dDkhlu%+- ") | NOTATION)
def test_any_text_gives_a_result_or_a_dice_error(text):
    try:
        result = roll(text, Seeded(0))
    except DiceError:
        return
    assert all(1 <= die.face <= die.sides for die in result.dice)
    assert roll(result.formula, Scripted(result.faces)) == result
