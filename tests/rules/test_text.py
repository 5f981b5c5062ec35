"""Search text and keys are stored, so these answers are those of the first release."""

from types import SimpleNamespace

import pytest

from rules.extincion import gear
from rules.text import by_slug, fold, slug


@pytest.mark.parametrize(
    ("text", "folded", "key"),
    [
        ("Íñigo, el Güero", "inigo, el guero", "inigo_el_guero"),
        ("@weapon.Bólter", "@weapon.bolter", "bolter"),
        ("Straße İ ﬁn…", "strasse i fin...", "strasse_i_fin"),
        ("1½ ª", "11⁄2 a", "11_2_a"),
        ("a\0b\ud800c", "abc", "a_b_c"),
        ("a\u034fb", "ab", "a_b"),
        ("\u30ac", "\u30ab\u3099", "\u30ab"),
        ("\u1fb3", "\u03b1\u03b9", "\u03b1"),
        ("¿?", "¿?", "_"),
    ],
)
def test_folded_text_and_keys_stay_as_they_are_stored(text, folded, key):
    assert (fold(text), slug(text)) == (folded, key)


def test_rows_of_one_name_get_keys_of_their_own():
    rows = [SimpleNamespace(name=name) for name in ("Hacha", "hachá", "?", "?", "Unarmed")]
    assert list(by_slug(rows)) == ["hacha", "hacha_2", "_", "__2", "unarmed"]
    assert list(gear.by_slug(rows)) == ["hacha", "hacha_2", "item", "item_2", "unarmed_2"]
