"""Trying rules out before anyone plays them: a sample character, and their exact odds."""

from collections import defaultdict
from typing import get_args

from typing_extensions import TypedDict

from rolls import fields
from rolls.dice import Dice
from rolls.errors import BadInput
from rolls.lab.bins import round_step
from rolls.lab.pools import pool_score
from rolls.lab.questions import odds_of
from rolls.mechanics import chances
from rolls.mechanics.attempts import check_chance
from rolls.mechanics.generation import generate
from rolls.notation import parse
from rolls.notation.bounds import bounds
from rolls.odds import Distribution
from rolls.ruleset import Pool, Ruleset, Way

_MOST_SCORES = 10


class SampleCharacter(TypedDict):
    """`scores` holds each ability and skill in use, by key, before any skill points are spent."""

    scores: dict[str, int]
    tracks: dict[str, int]
    hp: int | None
    gold: int | None


class ScoreChance(TypedDict):
    score: int
    chance: float


class ScoreSpread(TypedDict):
    """The starting scores of the abilities, by key, that are rolled alike."""

    abilities: list[str]
    mean: float
    outcomes: list[ScoreChance]


class OddsAtScore(TypedDict):
    """`checks` is by difficulty, and `rises` by each way of advancement that is on."""

    score: int
    checks: dict[str, float]
    rises: dict[Way, float]


class Tryout(TypedDict):
    """`spreads` is empty if the abilities' dice are too costly to count exactly."""

    character: SampleCharacter
    spreads: list[ScoreSpread]
    odds: list[OddsAtScore]


def try_out(rules: Ruleset, dice: Dice) -> Tryout:
    sheet = generate(rules, dice).after
    scores = {key: sheet[key] for key in rules.targets}
    tracks = {track.key: sheet[track.field] for track in rules.tracks}
    return Tryout(
        character=SampleCharacter(
            scores=scores, tracks=tracks, hp=tracks.get("hp"), gold=tracks.get("gold")
        ),
        spreads=[_spread(keys, odds) for odds, keys in _rolled_alike(rules)],
        odds=odds_by_score(rules),
    )


def ways_on(rules: Ruleset) -> list[Way]:
    return [way for way in get_args(Way) if getattr(rules, way).enabled]


def odds_by_score(rules: Ruleset) -> list[OddsAtScore]:
    return [
        OddsAtScore(
            score=score,
            checks={
                difficulty: check_chance(rules, score, difficulty)
                for difficulty in rules.checks.by_key
            },
            rises={way: float(chances.rise_chance(rules, score, way)) for way in ways_on(rules)},
        )
        for score in _round_scores(rules)
    ]


def _round_scores(rules: Ruleset) -> range:
    """A few, in even steps over the range that abilities start in."""
    method = rules.generation.abilities
    if isinstance(method, Pool):
        ends = [method.base, method.base + method.count]
    else:
        ends = [end for dice in rules.ability_dice.values() for end in bounds(parse(dice).tree, {})]
    low, high = (fields.SCORE_RANGE.clamp(end) for end in (min(ends), max(ends)))
    step = round_step(high - low, _MOST_SCORES)
    return range(low + -low % step, high + 1, step)


def _rolled_alike(rules: Ruleset) -> list[tuple[Distribution, list[str]]]:
    pool = rules.generation.abilities
    if isinstance(pool, Pool):
        by_width: dict[int, list[str]] = defaultdict(list)
        for ability, faces in zip(rules.abilities, pool.faces, strict=True):
            by_width[len(faces)].append(ability.key)
        return [
            (pool_score(pool.count, pool.sides, width, pool.base), keys)
            for width, keys in by_width.items()
        ]
    rolled = {key: parse(dice) for key, dice in rules.ability_dice.items()}
    try:
        counted = odds_of(scores=list(dict.fromkeys(rolled.values())))
    except BadInput:
        return []
    return [(odds, [k for k in rolled if rolled[k] == dice]) for dice, odds in counted.items()]


def _spread(keys: list[str], odds: Distribution) -> ScoreSpread:
    by_score: dict[int, float] = defaultdict(float)
    for point in odds.points():
        by_score[fields.SCORE_RANGE.clamp(point.value)] += point.chance
    return ScoreSpread(
        abilities=keys,
        mean=sum(score * chance for score, chance in by_score.items()),
        outcomes=[ScoreChance(score=score, chance=chance) for score, chance in by_score.items()],
    )
