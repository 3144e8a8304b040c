"""What a refusal calls a place in a ruleset: `skills.3.name` is “Skill 4 › name”."""

from rolls.i18n import _, gettext_noop

# Every field's name, with spaces for its underscores, listed so that it is extracted.
FIELD_WORDS = {
    gettext_noop("abilities"),
    gettext_noop("ability"),
    gettext_noop("against"),
    gettext_noop("aliases"),
    gettext_noop("always from"),
    gettext_noop("attacks"),
    gettext_noop("awards"),
    gettext_noop("base"),
    gettext_noop("cap"),
    gettext_noop("changed by"),
    gettext_noop("checks"),
    gettext_noop("count"),
    gettext_noop("cumulative"),
    gettext_noop("currency"),
    gettext_noop("dice"),
    gettext_noop("down"),
    gettext_noop("enabled"),
    gettext_noop("experience"),
    gettext_noop("extreme"),
    gettext_noop("faces"),
    gettext_noop("failures per day"),
    gettext_noop("fate"),
    gettext_noop("format"),
    gettext_noop("from score"),
    gettext_noop("gain"),
    gettext_noop("generation"),
    gettext_noop("gold"),
    gettext_noop("hard"),
    gettext_noop("hit points"),
    gettext_noop("improvement"),
    gettext_noop("key"),
    gettext_noop("kind"),
    gettext_noop("label"),
    gettext_noop("least"),
    gettext_noop("least hit points"),
    gettext_noop("least price"),
    gettext_noop("least start"),
    gettext_noop("maximum"),
    gettext_noop("method"),
    gettext_noop("modifier"),
    gettext_noop("modifiers"),
    gettext_noop("most"),
    gettext_noop("name"),
    gettext_noop("normal"),
    gettext_noop("paid in"),
    gettext_noop("price"),
    gettext_noop("retired"),
    gettext_noop("short"),
    gettext_noop("sides"),
    gettext_noop("singular"),
    gettext_noop("skill cap"),
    gettext_noop("skill points"),
    gettext_noop("skills"),
    gettext_noop("spells"),
    gettext_noop("start"),
    gettext_noop("starting armor class"),
    gettext_noop("starts full"),
    gettext_noop("summary"),
    gettext_noop("ticks"),
    gettext_noop("ties"),
    gettext_noop("time"),
    gettext_noop("track"),
    gettext_noop("tracks"),
    gettext_noop("training"),
    gettext_noop("up"),
    gettext_noop("xp per advance"),
}
_ITEMS = {
    "abilities": gettext_noop("ability {number}"),
    "skills": gettext_noop("skill {number}"),
    "modifiers": gettext_noop("modifier {number}"),
    "aliases": gettext_noop("alias {number}"),
    "tracks": gettext_noop("track {number}"),
    "awards": gettext_noop("award {number}"),
}
_OTHER_ITEM = gettext_noop("{list} {number}")


def label_of_path(path: list[str]) -> str:
    words: list[str] = []
    for before, step in zip(["", *path], path, strict=False):
        if step.isdecimal() and words:
            words[-1] = _(_ITEMS.get(before, _OTHER_ITEM), list=words[-1], number=int(step) + 1)
        else:
            word = step.replace("_", " ")
            words.append(_(word) if word in FIELD_WORDS else word.lower())
    label = " › ".join(words)
    return label[:1].upper() + label[1:] or _("The ruleset")
