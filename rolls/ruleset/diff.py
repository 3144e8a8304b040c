"""How one ruleset differs from another, in sentences for the table."""

from collections.abc import Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from rolls.ruleset import (
    Ability,
    Arranged,
    Improvement,
    InOrder,
    Pool,
    Ruleset,
    Skill,
    Target,
    Track,
)


class Difference(NamedTuple):
    """`touches` is false for a change that leaves existing characters as they are."""

    sentence: str
    touches: bool = True


# Settings that only a character yet to be made, or to spend its points, will notice.
_FOR_NEWCOMERS = {
    "name": "The name of the rules",
    "summary": "The summary",
    "generation.abilities": "How abilities are rolled",
    "generation.skills": "How skills are rolled",
    "generation.skill_points": "Skill points",
    "generation.skill_cap": "The highest score that points can buy",
}
_FOR_EVERYONE = {
    "checks.ties": "Ties on a check",
    "checks.normal.dice": "The dice of a normal check",
    "checks.normal.against": "What a normal check is rolled against",
    "checks.hard.dice": "The dice of a hard check",
    "checks.hard.against": "What a hard check is rolled against",
    "checks.extreme.dice": "The dice of an extreme check",
    "checks.extreme.against": "What an extreme check is rolled against",
    "attacks.dice": "The dice of an attack",
    "attacks.ties": "Ties on an attack",
    "spells.failures_per_day": "Failed spells a day",
    "improvement": "The improvement roll",
    "ticks.enabled": "Ticks",
    "ticks.improvement": "The improvement roll for a tick",
    "experience.enabled": "Experience",
    "experience.xp_per_advance": "XP for an advance",
    "experience.improvement": "The improvement roll for an advance",
    "experience.track": "The track that earns advances",
    "awards": "What an adventure awards",
    "training.paid_in": "The track that pays for training",
    "training.time": "The track that training takes its time from",
    "training.enabled": "Training",
    "training.price": "The price of a week's training",
    "training.least_price": "The lowest price of training",
    "training.improvement": "The improvement roll for training",
    "fate.enabled": "Fate points",
}
_OF_TRACK = {
    "least": "The least {}",
    "most": "The most {}",
    "starts_full": "A maximum of the starting {}",
    "maximum": "Maximum {} for a new character",
    "changed_by": "Who changes {}",
    "cumulative": "Adding up changes of {}",
    "start": "Starting {}",
    "least_start": "The fewest starting {}",
}
_FREE_TEXT = ("name", "summary")
_KINDS = {"plain": "an ordinary skill", "attack": "an attack", "save": "a save", "spell": "a spell"}


def differences(old: Ruleset, new: Ruleset) -> list[Difference]:
    return [*_abilities(old, new), *_skills(old, new), *_tracks(old, new), *_settings(old, new)]


def _abilities(old: Ruleset, new: Ruleset) -> Iterator[Difference]:
    was, now = _by_key(old.abilities), _by_key(new.abilities)
    yield from _listed("New abilities", [now[key] for key in now if key not in was])
    yield from _listed("Abilities removed", [was[key] for key in was if key not in now])
    for ability in new.abilities:
        if isinstance(before := was.get(ability.key), Ability):
            yield from _renamed(before, ability)
            if before.short != ability.short:
                yield Difference(f"{ability.name} is now {ability.short_name.upper()} for short.")
            if before.dice != ability.dice:
                dice = ability.dice or "the usual dice"
                yield Difference(f"{ability.name} is now rolled on {dice}.", touches=False)
    yield from _reordered("abilities", was, now)


def _skills(old: Ruleset, new: Ruleset) -> Iterator[Difference]:
    known = {skill.key: skill for skill in old.skills}
    was, now = _by_key(old.skills_in_use), _by_key(new.skills_in_use)
    arriving = [now[key] for key in now if key not in was]
    retiring = [s for s in new.skills if s.retired and (s.key in was or s.key not in known)]
    yield from _listed("New skills", [skill for skill in arriving if skill.key not in known])
    yield from _listed("Back in use", [skill for skill in arriving if skill.key in known])
    yield from _listed("Retired", retiring)
    for skill in new.skills:
        if known.get(skill.key, skill) != skill:
            yield from _edited(known[skill.key], skill, new)
    yield from _reordered("skills", was, now)


def _edited(before: Skill, skill: Skill, rules: Ruleset) -> Iterator[Difference]:
    yield from _renamed(before, skill)
    aliases = ", ".join(skill.aliases)
    news = {
        "ability": f"is now under {rules.field_name(skill.ability)}",
        "kind": f"is now {_KINDS[skill.kind]}",
        "ticks": "can now be ticked" if skill.ticks else "is now never ticked",
        "aliases": f"is now also called {aliases}" if aliases else "has no other names now",
        "base": f"now has a base of {skill.base}",
    }
    if skill.retired and before.ability not in rules.targets:
        # It was only parked there, when its own ability was removed.
        del news["ability"]
    for part, predicate in news.items():
        if getattr(before, part) != getattr(skill, part):
            yield Difference(f"{skill.name} {predicate}.", part not in ("aliases", "base"))


def _tracks(old: Ruleset, new: Ruleset) -> Iterator[Difference]:
    was, now = old.tracks_by_key, new.tracks_by_key
    for label, these, others in (("New tracks", now, was), ("Tracks removed", was, now)):
        if titles := [track.title for key, track in these.items() if key not in others]:
            yield Difference(f"{label}: {', '.join(titles)}.")
    for track in new.tracks:
        if was.get(track.key, track) != track:
            yield from _edited_track(was[track.key], track, track.field == new.money_field)
    yield from _reordered("tracks", was, now)


def _edited_track(before: Track, track: Track, is_money: bool) -> Iterator[Difference]:
    if before.name != track.name:
        label = "The currency" if is_money else "The name of a track"
        yield Difference(f"{label}: {track.name} (was {before.name}).")
    for part, label in _OF_TRACK.items():
        was, now = ("" if (x := getattr(each, part)) is None else x for each in (before, track))
        if was != now:
            subject = label.format("money" if is_money else track.name)
            change = f"{_shown(now)} (was {_shown(was)})".replace("@", "")
            yield Difference(f"{subject}: {change}.", part not in ("start", "least_start"))
    told = {"name", *_OF_TRACK}
    if before.model_dump(exclude=told) != track.model_dump(exclude=told):
        yield Difference(f"The wording for {track.name} is new.")


def _settings(old: Ruleset, new: Ruleset) -> Iterator[Difference]:
    if old.modifiers != new.modifiers:
        steps = ", ".join(f"{step.modifier:+} from {step.from_score}" for step in new.modifiers)
        yield Difference(f"Modifiers are now {steps or 'always 0'}.")
    for path, label in (_FOR_EVERYONE | _FOR_NEWCOMERS).items():
        was, now = map(attrgetter(path), (old, new))
        if was != now:
            sentence = f"{label}: {_shown(now)} (was {_shown(was)})."
            if path not in _FREE_TEXT:
                # A formula reads better without the signs that mark its names.
                sentence = sentence.replace("@", "")
            yield Difference(sentence, path in _FOR_EVERYONE)


def _shown(value: object) -> str:
    match value:
        case bool():
            return "on" if value else "off"
        case None:
            return "the shared one"
        case tuple():
            return ", ".join(value) or "none"
        case InOrder() | Arranged():
            return f"{value.dice}, {value.method.replace('-', ' ')}"
        case Pool():
            faces = " / ".join(" ".join(map(str, group)) for group in value.faces)
            return f"{value.base} plus a pool of {value.count}d{value.sides}, by faces {faces}"
        case Improvement():
            sure = "" if value.always_from is None else f" or from {value.always_from} up"
            return f"{value.dice} over the score{sure} adds {value.gain}, to {value.cap} at most"
    return str(value) or "none"


def _by_key(targets: Sequence[Target]) -> dict[str, Target]:
    return {target.key: target for target in targets}


def _listed(label: str, targets: Sequence[Target]) -> Iterator[Difference]:
    if targets:
        yield Difference(f"{label}: {', '.join(target.name for target in targets)}.")


def _renamed(before: Target, after: Target) -> Iterator[Difference]:
    if before.name != after.name:
        yield Difference(f"{before.name} is now called {after.name}.")


def _reordered(
    what: str, was: Mapping[str, object], now: Mapping[str, object]
) -> Iterator[Difference]:
    if [key for key in was if key in now] != [key for key in now if key in was]:
        yield Difference(f"The {what} are in a new order.")
