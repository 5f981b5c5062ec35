import pytest

from rules.fields import Field, choices, clean
from rules.values import Refusal

NAME = Field("name", "text", required=True, high=5)
FIELDS = (
    Field("size", "int", 2, low=1, high=9),
    Field("lit", "bool"),
    Field("note", "text", high=5),
    Field("damage", "dice"),
    Field("die", "choice", choices=choices("die", ("4", "6"))),
    Field("allies", "actors"),
    Field("kit", "rows", fields=(NAME, Field("count", "int", 1))),
)


def test_blanks_get_their_defaults_unless_the_change_is_partial():
    blank = {"size": 2, "lit": False, "note": "", "damage": None, "die": None}
    assert clean(FIELDS, {"size": ""}) == blank | {"allies": (), "kit": ()}
    assert clean(FIELDS, {"lit": True}, partial=True) == {"lit": True}


def test_values_are_tidied():
    given = {"note": " hi ", "damage": "D6 + 1", "die": 6, "allies": ["a", "a"], "kit": ["rope"]}
    assert clean(FIELDS, given, partial=True) == {
        "note": "hi",
        "damage": "1d6+1",
        "die": "6",
        "allies": ("a",),
        "kit": ({"name": "rope", "count": 1},),
    }


@pytest.mark.parametrize(
    ("key", "value", "code"),
    [
        ("size", 10, "whole_number"),
        ("size", True, "whole_number"),
        ("size", "3", "whole_number"),
        ("lit", "yes", "yes_or_no"),
        ("note", "too long", "short_text"),
        ("note", "a\x00", "short_text"),
        pytest.param("note", "\ud800", "short_text", id="half a character"),
        ("damage", "2d", "dice_unreadable"),
        pytest.param("damage", 10**5000, "dice_number_too_large", id="endless damage"),
        pytest.param("damage", "+".join(["d6"] * 60), "dice_too_long", id="too long once tidied"),
        ("die", "8", "not_a_choice"),
        pytest.param("die", 10**5000, "short_text", id="endless choice"),
        ("allies", "a", "list"),
        ("kit", ["x"] * 101, "list"),
        ("kit", [{"count": 2}], "required"),
        ("kit", ["  "], "required"),
        ("colour", 1, "unknown_field"),
    ],
)
def test_a_bad_value_is_refused_naming_its_field(key, value, code):
    with pytest.raises(Refusal) as raised:
        clean(FIELDS, {key: value})
    assert (raised.value.code, raised.value.field) == (code, key)
