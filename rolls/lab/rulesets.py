"""Turning a combination from the lab into rules that a campaign can start with."""

from typing import Any

from rolls import presets
from rolls.errors import BadInput
from rolls.i18n import _
from rolls.lab.check_dice import open_presets
from rolls.lab.comparison import Combination, Method
from rolls.lab.pools import PoolShape
from rolls.presets.naming import truly_named
from rolls.ruleset import Ruleset
from rolls.ruleset.reading import read_ruleset


def preset_for(method: Method) -> str:
    """The first preset of its scale whose abilities it can fill, or else the one with fewest.

    Most checks are of skills, so presets whose skills go with other dice come last.
    """
    alike = [slug for slug in open_presets() if _is_to_scale(method, presets.preset(slug))]
    alike.sort(key=lambda slug: _has_skills_for_other_dice(method, presets.preset(slug)))
    sizes = {slug: len(presets.preset(slug).abilities) for slug in alike}
    fitting = (slug for slug, size in sizes.items() if size <= _room(method, size))
    return next(fitting, min(sizes, key=sizes.__getitem__))


def rules_for(combination: Combination, slug: str | None) -> Ruleset:
    """The rest comes from a preset, less the abilities for which a pool has no faces."""
    method = combination.method
    preset = presets.preset(slug or preset_for(method))
    if slug and slug not in open_presets():
        message = _(
            "“{name}” is built on its own dice. Choose another ruleset, or the one that fits best.",
            name=preset.name,
        )
        raise BadInput(message, "ruleset")
    kept = preset.abilities[: _room(method, len(preset.abilities))]
    keys = {ability.key for ability in kept}
    data = preset.model_dump()
    data["abilities"] = [{"key": ability.key, "name": ability.name} for ability in kept]
    data["skills"] = [skill for skill in data["skills"] if skill["ability"] in keys]
    data["generation"]["abilities"] = _generation(method, len(kept))
    data["checks"] = combination.check.as_rules()
    try:
        rules = read_ruleset(data)
    except BadInput as misfit:
        message = _(
            "“{name}” cannot be played with these dice. {why}", name=preset.name, why=misfit.detail
        )
        raise BadInput(message, "ruleset") from None
    _require_one_scale(combination, preset)
    return truly_named(rules, preset)


def _has_skills_for_other_dice(method: Method, preset: Ruleset) -> bool:
    return bool(preset.skills) and method.name not in preset.ability_dice.values()


def _is_to_scale(method: Method, preset: Ruleset) -> bool:
    return presets.is_large(method.scores.mean) == presets.has_large_scores(preset)


def _require_one_scale(combination: Combination, preset: Ruleset) -> None:
    """Skills, hit points and improvement rolls come from the preset, and suit only its scale."""
    method, check = combination.method, combination.check
    scores = {"dice": method.name, "mean": float(method.scores.mean)}
    if presets.is_large(method.scores.mean) != presets.is_large(check.odds.mean):
        message = _(
            "{dice} gives scores of about {mean:.0f}, and no ruleset checks those on {checks}. "
            "Choose scores and checks on the same scale.",
            checks=check.dice.text,
            **scores,
        )
        raise BadInput(message, "checks")
    if not _is_to_scale(method, preset):
        message = _(
            "{dice} gives scores of about {mean:.0f}, and “{name}” is made for checks on "
            "{checks}. Choose another ruleset, or the one that fits best.",
            name=preset.name,
            checks=preset.checks.normal.dice,
            **scores,
        )
        raise BadInput(message, "ruleset")


def _room(method: Method, wanted: int) -> int:
    source = method.source
    return min(source.sides // source.faces, wanted) if isinstance(source, PoolShape) else wanted


def _generation(method: Method, abilities: int) -> dict[str, Any]:
    if not isinstance(method.source, PoolShape):
        return {"method": "in-order", "dice": method.source.text}
    count, sides, width, base = method.source
    faces = [range(first, first + width) for first in range(1, abilities * width + 1, width)]
    return {"method": "pool", "count": count, "sides": sides, "base": base, "faces": faces}
