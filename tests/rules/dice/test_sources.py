import pytest

from rules.dice import DiceError, Scripted, Seeded, SystemDice, roll


def test_a_script_serves_a_subject_before_a_purpose():
    script = Scripted({"attack": [1], "attack:ana": [2], "damage": [3]})
    assert [script.face(6, "attack", "ana"), script.face(6, "attack", "ana")] == [2, 1]
    assert script.unused == {"damage": [3]}


@pytest.mark.parametrize(("faces", "cause"), [([], "script_ran_out"), ([7], "script_face")])
def test_a_script_that_cannot_serve_says_why(faces, cause):
    with pytest.raises(DiceError, match=cause):
        roll("1d6", Scripted(faces))


def test_a_script_can_fall_back_on_another_source():
    assert roll("2d6", Scripted([4], otherwise=Scripted([5]))).faces == (4, 5)


def test_a_seed_repeats_its_dice():
    assert roll("20d20", Seeded(3)) == roll("20d20", Seeded(3)) != roll("20d20", Seeded(4))


@pytest.mark.parametrize("source", [SystemDice(), Seeded(0)], ids=["system", "seeded"])
def test_every_face_comes_up_and_no_other(source):
    assert {source.face(4, "", "") for _ in range(400)} == {1, 2, 3, 4}
