import pytest

from charforge.characters.inputs import DiceInput
from rolls.dice import TableDice
from rolls.errors import BadInput
from rolls.outcome import throw


def test_a_face_of_zeros_is_the_highest_on_dice_that_are_marked_so():
    typed = DiceInput(dice="0 00 0 000 07").dice
    made = throw("d10 + 2d100 + d1000 + d%", TableDice(typed), "")
    assert made["dice"] == [10, 100, 100, 1000, 7]


@pytest.mark.parametrize("sides", [4, 6, 20])
def test_no_other_die_shows_a_zero(sides):
    with pytest.raises(BadInput, match="cannot show 0"):
        TableDice([0]).roll(sides)
