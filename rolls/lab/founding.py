"""Turning a combination from the lab into rules that a campaign can start with."""

from typing import Any

from rolls import presets
from rolls.errors import BadInput
from rolls.lab.crossing import Combination, Method, PoolShape
from rolls.ruleset import Ruleset
from rolls.ruleset_errors import read_ruleset


def preset_for(method: Method) -> str:
    """The first preset whose abilities the method can fill, or else the one with the fewest."""
    sizes = {slug: len(presets.preset(slug).abilities) for slug in presets.SLUGS}
    fitting = (slug for slug, size in sizes.items() if size <= _room(method, size))
    return next(fitting, min(sizes, key=sizes.__getitem__))


def rules_for(combination: Combination, slug: str | None) -> Ruleset:
    """The rest comes from a preset, less the abilities for which a pool has no faces."""
    method = combination.method
    preset = presets.preset(slug or preset_for(method))
    kept = preset.abilities[: _room(method, len(preset.abilities))]
    keys = {ability.key for ability in kept}
    data = preset.model_dump()
    data["summary"] = f"Abilities are {method.name}; checks are {combination.check.dice}."[:300]
    data["abilities"] = [{"key": ability.key, "name": ability.name} for ability in kept]
    data["skills"] = [skill for skill in data["skills"] if skill["ability"] in keys]
    data["generation"]["abilities"] = _generation(method, len(kept))
    data["checks"] = combination.check.as_rules()
    try:
        return read_ruleset(data)
    except BadInput as misfit:
        message = f"“{preset.name}” cannot be played with these dice. {misfit.detail}"
        raise BadInput(message, "ruleset") from None


def _room(method: Method, wanted: int) -> int:
    source = method.source
    return min(source.sides // source.faces, wanted) if isinstance(source, PoolShape) else wanted


def _generation(method: Method, abilities: int) -> dict[str, Any]:
    if not isinstance(method.source, PoolShape):
        return {"method": "in-order", "dice": method.source.text}
    count, sides, width, base = method.source
    faces = [range(first, first + width) for first in range(1, abilities * width + 1, width)]
    return {"method": "pool", "count": count, "sides": sides, "base": base, "faces": faces}
