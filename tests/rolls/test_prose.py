import pytest

from rolls.ruleset import prose
from rolls.ruleset.explanations import explained
from tests.rolls.samples import SAMPLES, parts_in, sample


def plain(text):
    return text.replace("\xa0", " ")


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("3d6 + @wil.mod", "3d6 + Will’s modifier"),
        ("(@str + @hp.max) / 10", "(Strength + maximum hit points) / 10 (rounded down)"),
        ("ceil((@wil + 1) / 2)", "(Will + 1) / 2, rounded up"),
        ("1 + max(@str.max, @level)", "1 + (the higher of full Strength and your level)"),
        ("-@might * @shaken", "−Might × 1 for “Shaken”"),
    ],
)
def test_a_formula_is_put_into_words(formula, words):
    assert plain(prose.formula(sample(), formula)) == words


@pytest.mark.parametrize(
    ("clause", "words"),
    [
        ("@roll = 1 or @doubles", "the roll is 1, or the dice are doubles"),
        ("@passed = 0 and @margin <= 2", "the roll misses and the margin is at most 2"),
        ("@shaken < 1", "you do not have the condition “Shaken”"),
        ("@luck", "Luck is not 0"),
    ],
)
def test_a_clause_is_put_into_words(clause, words):
    assert prose.clause(sample(), clause, prose.OF_A_BAND) == words


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["lower hp by d6", "raise hp by 1"], "Lose d6 hit points. Gain 1 hit point."),
        (["raise max_hp by d6"], "Raise maximum hit points by d6."),
        (["set str to @str.max"], "Restore Strength in full."),
        (["give axe", "give torch x 3", "give mend"], "Gain Axe, 3 × Torch, the power Mend."),
        (["end shaken if @luck > 2"], "End the condition “Shaken”, if Luck is over 2."),
        (["ask keep-up"], "Make the check “Keep your feet”."),
        (["roll names", "tick lore"], "Roll on the table “Names”. Tick Lore."),
    ],
)
def test_effects_are_put_into_words(lines, words):
    assert prose.effects(sample(), lines) == words


def test_rows_are_numbered_by_what_the_dice_can_show():
    assert [prose.row_spans(table) for table in sample().tables] == [["1", "2"], ["2–11", "12"]]


@pytest.mark.parametrize("name", SAMPLES)
def test_every_part_is_explained_without_notation(name):
    said = " ".join(explained(sample(name), part) for part in parts_in(sample(name)))

    assert said.strip()
    assert not set("@_{") & set(said)
