"""A character as a stat block that reads back the same, and as Markdown. Neither has its notes.

A stat block's keywords stay English, so that it reads back in any language.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial

from typing_extensions import TypedDict

from charforge.campaigns.queries.rules import rules_of
from charforge.characters.models import Character, Item
from charforge.characters.queries.numbers import load_sheet
from charforge.characters.queries.sheets import carried
from charforge.importexport.stat_block.parts import parts_of
from charforge.importexport.stat_block.scanning import PLAIN, Scanner
from charforge.importexport.stat_block.vocabulary import COUNTER_KEYWORDS, Vocabulary
from rolls import fields
from rolls.fields import Sheet
from rolls.i18n import _
from rolls.mechanics.advancement import advances_reached
from rolls.messages import listed
from rolls.ruleset import Ability, Ruleset, Target, Track, kind_of

Spelling = Callable[[str], str]

# Markup anywhere, what makes a link of an address, and what opens a block at a line's start.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|[.:@](?=\S)|^[-+=:]|(?<=\d)[.)](?=\s|$)")


class Texts(TypedDict):
    stat_block: str
    markdown: str


def texts_of(character: Character) -> Texts:
    rules, sheet = rules_of(character.campaign), load_sheet(character)
    gear = list(carried(character))
    return Texts(
        stat_block=stat_block(rules, character.name, sheet, gear),
        markdown=_markdown(rules, character, sheet, gear),
    )


def stat_block(rules: Ruleset, name: str, sheet: Sheet, gear: list[Item]) -> str:
    vocabulary = Vocabulary(rules)
    spell = partial(_quoted_unless_plain, vocabulary)
    blocks = [_name_line(vocabulary, name)]
    for ability in rules.abilities:
        heading, skills = (
            _score(rules, sheet, ability, spell),
            _skills(rules, sheet, ability, spell),
        )
        blocks.append(f"{heading}\n  {skills}" if skills else heading)
    amounts = _amounts(rules, sheet, partial(_readable_label, vocabulary), _keyword)
    lines = [f"{label} {value}" for label, value in amounts]
    if gear:
        lines.append(f"Gear: {', '.join(_item(each, spell) for each in gear)}")
    return "\n\n".join([*blocks, "\n".join(lines)]) + "\n"


def _markdown(rules: Ruleset, character: Character, sheet: Sheet, gear: list[Item]) -> str:
    told = [_escaped(line) for each in character.description.splitlines() if (line := each.strip())]
    scores = [
        f"- **{_score(rules, sheet, each, _escaped)}**: {_skills(rules, sheet, each, _escaped)}"
        for each in rules.abilities
    ]
    amounts = _amounts(rules, sheet, lambda track: _escaped(_spellings(track)[0]), rules.field_name)
    blocks = [f"# {_escaped(character.name)}", *told]
    blocks.append("\n".join(line.removesuffix(": ") for line in scores))
    blocks.append(", ".join(f"**{label} {value}**" for label, value in amounts))
    if gear:
        blocks.append(_("Gear: {items}", items=listed(_escaped(_told_item(each)) for each in gear)))
    return "\n\n".join(blocks) + "\n"


def _name_line(vocabulary: Vocabulary, name: str) -> str:
    is_clear = parts_of(name, Scanner(vocabulary)).name == name
    return name if is_clear else f"Name: {name}"


def _score(rules: Ruleset, sheet: Sheet, target: Target, spell: Spelling) -> str:
    score = sheet[target.key]
    has_bonus = rules.modifiers and (isinstance(target, Ability) or kind_of(target) == "attack")
    return f"{spell(target.name)} {score}" + (f" ({rules.modifier(score):+})" if has_bonus else "")


def _skills(rules: Ruleset, sheet: Sheet, ability: Ability, spell: Spelling) -> str:
    first, *later = [
        _score(rules, sheet, skill, spell)
        for skill in rules.skills_under(ability.key)
        if skill.key in sheet
    ] or [""]
    return ", ".join([first, *map(_mid_sentence, later)])


def _mid_sentence(text: str) -> str:
    """EVA keeps its capitals."""
    return text[0].lower() + text[1:] if re.match("[A-Z][a-z]", text) else text


def _amounts(
    rules: Ruleset, sheet: Sheet, label: Callable[[Track], str], counter_label: Spelling
) -> Iterator[tuple[str, str]]:
    """First the tracks that a reader would otherwise roll. The rest only where it matters."""
    for track in sorted(rules.tracks, key=lambda track: track.fixed_start is not None):
        now = sheet[track.field]
        if track.max_field and (track.maximum or now != sheet[track.max_field]):
            yield label(track), f"{now}/{sheet[track.max_field]}"
        elif now != track.fixed_start:
            yield label(track), str(now) if track.max_field else f"{now:,}"
    earned, xp = advances_reached(rules, sheet), Sheet({rules.xp_field: sheet[rules.xp_field]})
    assumed = {
        fields.ADVANCES_EARNED: advances_reached(rules, xp),
        fields.ADVANCES_SPENT: None if earned else 0,
        fields.SKILL_POINTS: 0,
    }
    values = Sheet({**sheet, fields.ADVANCES_EARNED: earned})
    for field, unsaid in assumed.items():
        if values[field] != unsaid:
            yield counter_label(field), f"{values[field]:,}"


def _keyword(counter: str) -> str:
    return COUNTER_KEYWORDS[counter]


def _spellings(track: Track) -> list[str]:
    """Its name first, in the capitals of an alias that repeats it."""
    return list({each.casefold(): each for each in (track.title, *track.aliases)}.values())


def _readable_label(vocabulary: Vocabulary, track: Track) -> str:
    plain = filter(PLAIN.fullmatch, _spellings(track))
    return next((each for each in plain if vocabulary.field(each) == track.field), track.field)


def _counted_item(item: Item, spell: Spelling) -> str:
    return (f"{item.quantity} × " if item.quantity > 1 else "") + spell(item.name)


def _item(item: Item, spell: Spelling) -> str:
    return _counted_item(item, spell) + (f" ({item.damage} damage)" if item.damage else "")


def _told_item(item: Item) -> str:
    name = _counted_item(item, str)
    return _("{item} ({dice} damage)", item=name, dice=item.damage) if item.damage else name


def _quoted_unless_plain(vocabulary: Vocabulary, name: str) -> str:
    is_plain = PLAIN.fullmatch(name) and name.casefold() not in vocabulary.labels
    return name if is_plain else '"{}"'.format(name.replace('"', '""'))


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
