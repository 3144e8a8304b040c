"""How one ruleset differs from another, in sentences for the table."""

from collections.abc import Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from rolls.i18n import _
from rolls.phrases import LIST, LogMessage, Phrase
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

    statement: LogMessage
    touches: bool = True

    @property
    def sentence(self) -> str:
        return _("{summary}.", summary=self.statement)


# After its prefix, each phrase key in these three tables is the path of what it names.
# Settings that only a character yet to be made, or to spend its points, will notice.
_FOR_NEWCOMERS = (
    Phrase("setting.name", "The name of the rules"),
    Phrase("setting.summary", "The summary"),
    Phrase("setting.generation.abilities", "How abilities are rolled"),
    Phrase("setting.generation.skills", "How skills are rolled"),
    Phrase("setting.generation.skill_points", "Skill points"),
    Phrase("setting.generation.skill_cap", "The highest score that points can buy"),
)
_FOR_EVERYONE = (
    Phrase("setting.checks.ties", "Ties on a check"),
    Phrase("setting.checks.normal.dice", "The dice of a normal check"),
    Phrase("setting.checks.normal.against", "What a normal check is rolled against"),
    Phrase("setting.checks.hard.dice", "The dice of a hard check"),
    Phrase("setting.checks.hard.against", "What a hard check is rolled against"),
    Phrase("setting.checks.extreme.dice", "The dice of an extreme check"),
    Phrase("setting.checks.extreme.against", "What an extreme check is rolled against"),
    Phrase("setting.attacks.dice", "The dice of an attack"),
    Phrase("setting.attacks.ties", "Ties on an attack"),
    Phrase("setting.spells.failures_per_day", "Failed spells a day"),
    Phrase("setting.improvement", "The improvement roll"),
    Phrase("setting.ticks.enabled", "Ticks"),
    Phrase("setting.ticks.improvement", "The improvement roll for a tick"),
    Phrase("setting.experience.enabled", "Experience"),
    Phrase("setting.experience.xp_per_advance", "XP for an advance"),
    Phrase("setting.experience.improvement", "The improvement roll for an advance"),
    Phrase("setting.experience.track", "The track that earns advances"),
    Phrase("setting.awards", "What an adventure awards"),
    Phrase("setting.training.paid_in", "The track that pays for training"),
    Phrase("setting.training.time", "The track that training takes its time from"),
    Phrase("setting.training.enabled", "Training"),
    Phrase("setting.training.price", "The price of a week's training"),
    Phrase("setting.training.least_price", "The lowest price of training"),
    Phrase("setting.training.improvement", "The improvement roll for training"),
    Phrase("setting.fate.enabled", "Fate points"),
)
_OF_TRACK = (
    Phrase("track.least", "The least {name}"),
    Phrase("track.most", "The most {name}"),
    Phrase("track.starts_full", "A maximum of the starting {name}"),
    Phrase("track.maximum", "Maximum {name} for a new character"),
    Phrase("track.changed_by", "Who changes {name}"),
    Phrase("track.cumulative", "Adding up changes of {name}"),
    Phrase("track.start", "Starting {name}"),
    Phrase("track.least_start", "The fewest starting {name}"),
)
_FREE_TEXT = ("name", "summary")
_NOW_A = {
    "plain": Phrase("rules.plain", "{name} is now an ordinary skill"),
    "attack": Phrase("rules.attack", "{name} is now an attack"),
    "save": Phrase("rules.save", "{name} is now a save"),
    "spell": Phrase("rules.spell", "{name} is now a spell"),
}
_NEW_ABILITIES = Phrase("rules.new_abilities", "New abilities: {names}")
_LOST_ABILITIES = Phrase("rules.lost_abilities", "Abilities removed: {names}")
_NEW_SKILLS = Phrase("rules.new_skills", "New skills: {names}")
_BACK = Phrase("rules.skills_back", "Back in use: {names}")
_RETIRED = Phrase("rules.retired", "Retired: {names}")
_NEW_TRACKS = Phrase("rules.new_tracks", "New tracks: {names}")
_LOST_TRACKS = Phrase("rules.lost_tracks", "Tracks removed: {names}")
_ABILITY_ORDER = Phrase("rules.ability_order", "The abilities are in a new order")
_SKILL_ORDER = Phrase("rules.skill_order", "The skills are in a new order")
_TRACK_ORDER = Phrase("rules.track_order", "The tracks are in a new order")
_RENAMED = Phrase("rules.renamed", "{before} is now called {after}")
_SHORT = Phrase("rules.short", "{name} is now {short} for short")
_OWN_DICE = Phrase("rules.own_dice", "{name} is now rolled on {dice}")
_USUAL_DICE = Phrase("rules.usual_dice", "{name} is now rolled on the usual dice")
_UNDER = Phrase("rules.under", "{name} is now under {ability}")
_TICKED = Phrase("rules.ticked", "{name} can now be ticked")
_UNTICKED = Phrase("rules.unticked", "{name} is now never ticked")
_ALIASES = Phrase("rules.aliases", "{name} is now also called {aliases}")
_NO_ALIASES = Phrase("rules.no_aliases", "{name} has no other names now")
_BASE = Phrase("rules.base", "{name} now has a base of {base:d}")
_CURRENCY = Phrase("rules.currency", "The currency")
_TRACK_NAME = Phrase("rules.track_name", "The name of a track")
_MONEY = Phrase("rules.money", "money")
_REWORDED = Phrase("rules.reworded", "The wording for {name} is new")
_MODIFIERS = Phrase("rules.modifiers", "Modifiers are now {steps}")
_STEP = Phrase("rules.step", "{modifier:+} from {score:d}")
_NO_MODIFIERS = Phrase("rules.no_modifiers", "Modifiers are now always 0")
_CHANGED = Phrase("rules.setting", "{setting}: {now} (was {was})")

ON, OFF = Phrase("value.on", "on"), Phrase("value.off", "off")
_NONE = Phrase("value.none", "none")
_SHARED = Phrase("value.shared", "the shared one")
_IN_ORDER = Phrase("value.in_order", "{dice}, in order")
_ARRANGED = Phrase("value.arranged", "{dice}, arranged")
_POOL = Phrase("value.pool", "{base:d} plus a pool of {dice}, by faces {faces}")
_RISE = Phrase("value.rise", "{dice} over the score adds {gain}, to {cap:d} at most")
_SURE_RISE = Phrase(
    "value.sure_rise", "{dice} over the score or from {sure:d} up adds {gain}, to {cap:d} at most"
)
_WHO = {"gm": Phrase("value.gm", "gm"), "player": Phrase("value.player", "player")}
TIES = {"fail": Phrase("value.fail", "fail"), "succeed": Phrase("value.succeed", "succeed")}


def differences(old: Ruleset, new: Ruleset) -> list[Difference]:
    return [*_abilities(old, new), *_skills(old, new), *_tracks(old, new), *_settings(old, new)]


def _abilities(old: Ruleset, new: Ruleset) -> Iterator[Difference]:
    was, now = _by_key(old.abilities), _by_key(new.abilities)
    yield from _listed(_NEW_ABILITIES, [now[key] for key in now if key not in was])
    yield from _listed(_LOST_ABILITIES, [was[key] for key in was if key not in now])
    for ability in new.abilities:
        if isinstance(before := was.get(ability.key), Ability):
            name, dice = ability.name, ability.dice
            yield from _renamed(before, ability)
            if before.short != ability.short:
                yield Difference(_SHORT(name=name, short=ability.short_name.upper()))
            if before.dice != dice:
                said = _OWN_DICE(name=name, dice=dice) if dice else _USUAL_DICE(name=name)
                yield Difference(said, touches=False)
    yield from _reordered(_ABILITY_ORDER, was, now)


def _skills(old: Ruleset, new: Ruleset) -> Iterator[Difference]:
    known = {skill.key: skill for skill in old.skills}
    was, now = _by_key(old.skills_in_use), _by_key(new.skills_in_use)
    arriving = [now[key] for key in now if key not in was]
    retiring = [s for s in new.skills if s.retired and (s.key in was or s.key not in known)]
    yield from _listed(_NEW_SKILLS, [skill for skill in arriving if skill.key not in known])
    yield from _listed(_BACK, [skill for skill in arriving if skill.key in known])
    yield from _listed(_RETIRED, retiring)
    for skill in new.skills:
        if known.get(skill.key, skill) != skill:
            yield from _edited(known[skill.key], skill, new)
    yield from _reordered(_SKILL_ORDER, was, now)


def _edited(before: Skill, skill: Skill, rules: Ruleset) -> Iterator[Difference]:
    yield from _renamed(before, skill)
    name, aliases = skill.name, skill.aliases
    news = {
        "ability": _UNDER(name=name, ability=rules.field_name(skill.ability)),
        "kind": _NOW_A[skill.kind](name=name),
        "ticks": _TICKED(name=name) if skill.ticks else _UNTICKED(name=name),
        "aliases": _ALIASES(name=name, aliases=aliases) if aliases else _NO_ALIASES(name=name),
        "base": _BASE(name=name, base=skill.base),
    }
    if skill.retired and before.ability not in rules.targets:
        # It was only parked there, when its own ability was removed.
        del news["ability"]
    for part, said in news.items():
        if getattr(before, part) != getattr(skill, part):
            yield Difference(said, part not in ("aliases", "base"))


def _tracks(old: Ruleset, new: Ruleset) -> Iterator[Difference]:
    was, now = old.tracks_by_key, new.tracks_by_key
    for phrase, these, others in ((_NEW_TRACKS, now, was), (_LOST_TRACKS, was, now)):
        if titles := [track.title for key, track in these.items() if key not in others]:
            yield Difference(phrase(names=titles))
    for track in new.tracks:
        if was.get(track.key, track) != track:
            yield from _edited_track(was[track.key], track, track.field == new.money_field)
    yield from _reordered(_TRACK_ORDER, was, now)


def _edited_track(before: Track, track: Track, is_money: bool) -> Iterator[Difference]:
    if before.name != track.name:
        setting = _CURRENCY() if is_money else _TRACK_NAME()
        yield Difference(_CHANGED(setting=setting, now=track.name, was=before.name))
    labels = _by_path(_OF_TRACK)
    for part, label in labels.items():
        was, now = ("" if (x := getattr(each, part)) is None else x for each in (before, track))
        if was != now:
            setting = label(name=_MONEY() if is_money else track.name)
            said = _CHANGED(setting=setting, now=_shown(part, now), was=_shown(part, was))
            yield Difference(said, part not in ("start", "least_start"))
    told = {"name", *labels}
    if before.model_dump(exclude=told) != track.model_dump(exclude=told):
        yield Difference(_REWORDED(name=track.name))


def _settings(old: Ruleset, new: Ruleset) -> Iterator[Difference]:
    if old.modifiers != new.modifiers:
        steps = [_STEP(modifier=step.modifier, score=step.from_score) for step in new.modifiers]
        yield Difference(_MODIFIERS(steps=steps) if steps else _NO_MODIFIERS())
    for path, label in _by_path(_FOR_EVERYONE + _FOR_NEWCOMERS).items():
        was, now = map(attrgetter(path), (old, new))
        if was != now:
            said = _CHANGED(setting=label(), now=_shown(path, now), was=_shown(path, was))
            yield Difference(said, label in _FOR_EVERYONE)


def _by_path(labels: Sequence[Phrase]) -> dict[str, Phrase]:
    return {label.phrase_key.partition(".")[2]: label for label in labels}


def _shown(path: str, value: object) -> str:
    match value:
        case "" | ():
            return _NONE()
        case str() if path in _FREE_TEXT:
            return value
        case str() if value in TIES | _WHO:
            return (TIES | _WHO)[value]()
        case bool():
            return ON() if value else OFF()
        case None:
            return _SHARED()
        case tuple():
            return LIST(items=value)
        case InOrder():
            return _IN_ORDER(dice=value.dice)
        case Arranged():
            return _ARRANGED(dice=value.dice)
        case Pool():
            faces = " / ".join(" ".join(map(str, group)) for group in value.faces)
            return _POOL(base=value.base, dice=f"{value.count}d{value.sides}", faces=faces)
        case Improvement(dice=dice, gain=gain, cap=cap, always_from=sure):
            if sure is None:
                return _RISE(dice=dice, gain=gain, cap=cap)
            return _SURE_RISE(dice=dice, sure=sure, gain=gain, cap=cap)
    # A formula reads better without the signs that mark its names.
    return str(value).replace("@", "")


def _by_key(targets: Sequence[Target]) -> dict[str, Target]:
    return {target.key: target for target in targets}


def _listed(phrase: Phrase, targets: Sequence[Target]) -> Iterator[Difference]:
    if targets:
        yield Difference(phrase(names=[target.name for target in targets]))


def _renamed(before: Target, after: Target) -> Iterator[Difference]:
    if before.name != after.name:
        yield Difference(_RENAMED(before=before.name, after=after.name))


def _reordered(
    phrase: Phrase, was: Mapping[str, object], now: Mapping[str, object]
) -> Iterator[Difference]:
    if [key for key in was if key in now] != [key for key in now if key in was]:
        yield Difference(phrase())
