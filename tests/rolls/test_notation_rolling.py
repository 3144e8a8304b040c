import pytest

from rolls.dice import TableDice
from rolls.notation import Die, NotationError, evaluate, parse, roll


@pytest.mark.parametrize(
    ("text", "faces", "total", "not_kept"),
    [
        ("3d6", [1, 5, 3], 9, []),
        ("d%", [100], 100, []),
        ("4d6kh3", [4, 1, 6, 3], 13, [1]),
        ("4d6dl1", [4, 1, 6, 3], 13, [1]),
        ("4d6dh1", [4, 1, 6, 3], 8, [2]),
        ("2d20kl1", [17, 4], 4, [0]),
        ("2d20kh1", [9, 9], 9, [1]),
        ("2d20kl1", [9, 9], 9, [1]),
        ("3d6r1", [1, 4, 2, 1, 1], 7, [0, 3]),
        ("2d6r2", [1, 2, 5], 6, [1]),
        ("2d6r1r2", [1, 3, 2, 5], 8, [0, 2]),
        ("2d6!", [6, 6, 2, 3], 17, []),
        ("d6!", [6] * 6, 36, []),
        ("d6r1!", [1, 6, 1], 7, [0]),
        ("d6r6!", [6, 2], 2, [0]),
        ("2d6!kh1", [5, 6, 1], 7, [0]),
        ("2d6!kl1", [6, 1, 5], 5, [0, 1]),
        ("(2d6 + 6) x 5", [3, 4], 65, []),
        ("d20 - d4", [2, 4], -2, []),
        ("max(d6, d8)", [5, 3], 5, []),
        ("min(d6, d8, d4)", [5, 3, 4], 3, []),
        ("max(1, d4 - 2)", [1], 1, []),
    ],
)
def test_a_roll_totals_the_kept_faces_and_lists_all_in_order(text, faces, total, not_kept):
    rolled = roll(parse(text), TableDice(faces))
    assert rolled.total == total
    assert [die.face for die in rolled.dice] == faces
    assert [index for index, die in enumerate(rolled.dice) if not die.kept] == not_kept


def test_each_face_records_its_die():
    rolled = roll(parse("d20 + d4 + @str.mod"), TableDice([12, 3]), {"str.mod": -1})
    assert rolled == (14, (Die(20, 12, True), Die(4, 3, True)))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2 + 3 * 4", 14),
        ("10 - 3 - 2", 5),
        ("7 / 2 * 2", 6),
        ("-7 / 2", -4),
        ("ceil(7 / 2)", 4),
        ("ceil(8 / 2)", 4),
        ("ceil(-7 / 2)", -3),
        ("ceil(7 / -2)", -3),
        ("ceil(7 / 2 / 3)", 1),
        ("-(7 / 2)", -3),
        ("100 * @score", 1200),
    ],
)
def test_arithmetic_has_the_usual_precedence_and_rounds_down(text, value):
    assert evaluate(parse(text), {"score": 12}) == value
    assert roll(parse(text), TableDice([]), {"score": 12}) == (value, ())


def test_a_formula_with_dice_cannot_be_evaluated():
    with pytest.raises(NotationError, match="At character 5: dice cannot"):
        evaluate(parse("1 + 2d6"), {})


def test_a_name_without_a_value_is_refused_before_any_die_is_rolled():
    with pytest.raises(NotationError, match=r'At character 7 \("@con"\): names cannot'):
        roll(parse("3d6 + @con"), TableDice([]))


@pytest.mark.parametrize(("text", "score"), [("d6 * @score * @score", 20_000), ("@score", 10**25)])
def test_values_that_could_pass_the_limit_are_refused_before_any_die_is_rolled(text, score):
    with pytest.raises(NotationError, match="too large"):
        roll(parse(text), TableDice([]), {"score": score})
