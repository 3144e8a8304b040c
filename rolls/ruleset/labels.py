"""What a refusal calls a place in a ruleset: `skills.3.name` is “Skill 4 › name”."""

from rolls.i18n import _, gettext_noop

# The names of a ruleset's parts are extracted from its schema, which lacks these of format 1.
FORMAT_1_WORDS = (
    gettext_noop("currency"),
    gettext_noop("gold"),
    gettext_noop("hit points"),
    gettext_noop("least hit points"),
    gettext_noop("starting armor class"),
)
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
            word = step.replace("_", " ").lower()
            words.append(_(word) if word.replace(" ", "").isalpha() else word)
    label = " › ".join(words)
    return label[:1].upper() + label[1:] or _("The ruleset")
