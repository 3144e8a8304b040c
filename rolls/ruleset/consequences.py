"""What a change of rules brings with it, which the list of differences does not show."""

from collections import defaultdict
from collections.abc import Iterator

from rolls.i18n import _
from rolls.notation import parse
from rolls.phrases import few
from rolls.presets.naming import abilities_differ, tells_of_dice
from rolls.ruleset import Pool, Ruleset
from rolls.ruleset.preview import ways_on

_MOST_NAMED = 5


def consequences(old: Ruleset, new: Ruleset) -> list[str]:
    """Only what is new: a quirk that the GM has accepted once is not brought up again."""
    known = set(_quirks(old))
    found = [*_growth(old, new), *_idle_bases(old, new)]
    found += [quirk for quirk in _quirks(new) if quirk not in known]
    if new.name == old.name and tells_of_dice(new.name) and abilities_differ(old, new):
        found.append(
            _(
                "Abilities are rolled another way, but the rules are still called “{name}”.",
                name=new.name,
            )
        )
    return found


def _growth(old: Ruleset, new: Ruleset) -> Iterator[str]:
    if not ways_on(new) or bool(old.skills_in_use) == bool(new.skills_in_use):
        return
    if new.skills_in_use:
        yield _(
            "Abilities will stop growing. Once a game has a skill, only skills are ticked, "
            "advanced and trained."
        )
    else:
        yield _(
            "Abilities will start to grow. With no skills, they are ticked, advanced and trained."
        )


def _idle_bases(old: Ruleset, new: Ruleset) -> Iterator[str]:
    known = _unused_bases(old).items()
    idle = [key for key, base in _unused_bases(new).items() if (key, base) not in known]
    if idle:
        yield _(
            "A base does nothing for {names}: skills start at {formula}, which has no @base in it.",
            names=few(list(map(new.field_name, idle)), _MOST_NAMED),
            formula=new.generation.skills,
        )


def _unused_bases(rules: Ruleset) -> dict[str, int]:
    if "base" in parse(rules.generation.skills).names:
        return {}
    return {
        skill.key: skill.base for skill in rules.skills_in_use if skill.base and not skill.start
    }


def _quirks(rules: Ruleset) -> Iterator[str]:
    if isinstance(pool := rules.generation.abilities, Pool):
        for ability, faces in zip(rules.abilities, pool.faces, strict=True):
            if not faces:
                yield _(
                    "{name} has no faces in the pool, so it is {base} for everyone.",
                    name=ability.name,
                    base=pool.base,
                )
    sharing = defaultdict(list)
    for ability in rules.abilities:
        sharing[ability.short_name.upper()].append(ability.name)
    for short, names in sharing.items():
        if len(names) > 1:
            # Translators: what stands between two names.
            yield _(
                "{names} share the short name {short}.", names=_(" and ").join(names), short=short
            )
