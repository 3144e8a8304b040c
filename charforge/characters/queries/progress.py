"""What a character's log adds up to: scores over time, what they cost, and luck."""

from collections import Counter

from django.db.models import F, Sum
from typing_extensions import TypedDict

from charforge.campaigns.queries.rules import rules_of
from charforge.characters.kinds import IMPROVEMENTS, Kind
from charforge.characters.models import Change, Character, Entry
from charforge.characters.queries.numbers import load_sheet
from charforge.characters.queries.replay import starting_sheet
from charforge.characters.queries.visibility import standing
from rolls.ruleset import Ruleset

# What any other effect does to a score counts as an adjustment.
_COUNTS_AS: dict[str, Kind] = {Kind.LEVEL: Kind.ADVANCE, **{kind: kind for kind in IMPROVEMENTS}}


class ScoreHistory(TypedDict):
    """`start` is the score after the player's first choices, or a later skill's first roll.

    `by_adventure` runs in step with the progress's `adventures`: the score as each one ended.
    A retired skill is listed only if it had moved from its start.
    """

    key: str
    name: str
    retired: bool
    start: int
    now: int
    by_adventure: list[int]


class Gains(TypedDict):
    improvement: int
    advance: int
    training: int
    adjustment: int


class Luck(TypedDict):
    """Every roll with a known chance counts, undone ones too. Secret rolls do not."""

    rolls: int
    successes: int
    expected: float


class Progress(TypedDict):
    adventures: list[int]
    scores: list[ScoreHistory]
    points_gained: Gains
    gold_spent: int
    weeks_spent: int
    check_luck: Luck
    improvement_luck: Luck


def progress_of(character: Character) -> Progress:
    rules, start = rules_of(character.campaign), starting_sheet(character)
    entries = Entry.objects.filter(character=character.pk)
    first = entries.order_by("pk").values_list("adventure", flat=True)[0]
    adventures = list(range(first, character.campaign.adventure + 1))

    moves: dict[str, dict[int, int]] = {key: {} for key in rules.every_key}
    gained: Counter[str] = Counter()
    changes = Change.objects.filter(character=character.pk, field__in=rules.every_key)
    for key, before, after, adventure, kind, undid in changes.order_by("pk").values_list(
        "field", "before", "after", "entry__adventure", "entry__kind", "entry__undoes__kind"
    ):
        moves[key][adventure] = after
        if Kind(undid or kind).spec.starts_scores:
            start[key] += after - before
        else:
            gained[_COUNTS_AS.get(undid or kind, Kind.ADJUSTMENT)] += after - before

    sheet = load_sheet(character) if any(each.personal for each in rules.skills) else start
    held = [key for key in rules.every_key if rules.is_on(sheet, key)]
    scores = [_history(rules, key, start[key], moves[key], adventures) for key in held]
    spent = _spent_on_training(character)
    return Progress(
        adventures=adventures,
        scores=[each for each in scores if not each["retired"] or has_moved(each)],
        points_gained=Gains(
            improvement=gained[Kind.IMPROVEMENT],
            advance=gained[Kind.ADVANCE],
            training=gained[Kind.TRAINING],
            adjustment=gained[Kind.ADJUSTMENT],
        ),
        gold_spent=spent.get(rules.money_field, 0),
        weeks_spent=spent.get(rules.time_field, 0),
        check_luck=Luck(
            rolls=character.checks_made,
            successes=character.checks_won,
            expected=character.checks_expected,
        ),
        improvement_luck=Luck(
            rolls=character.improvements_made,
            successes=character.improvements_won,
            expected=character.improvements_expected,
        ),
    )


def has_moved(score: ScoreHistory) -> bool:
    return set(score["by_adventure"]) != {score["start"]}


def _history(
    rules: Ruleset, key: str, start: int, moves: dict[int, int], adventures: list[int]
) -> ScoreHistory:
    score = start
    by_adventure = [score := moves.get(adventure, score) for adventure in adventures]
    return ScoreHistory(
        key=key,
        name=rules.field_name(key),
        retired=key not in rules.targets,
        start=start,
        now=score,
        by_adventure=by_adventure,
    )


def _spent_on_training(character: Character) -> dict[str, int]:
    trainings = standing(Entry.objects.filter(character=character.pk, kind=Kind.TRAINING))
    by_field = Change.objects.filter(entry__in=trainings).values_list("field")
    return dict(by_field.annotate(spent=Sum(F("before") - F("after"))))
