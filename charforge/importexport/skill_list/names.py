"""Naming new skills, so that a list gives the same names in any letter case."""

import re

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
_SMALL_WORDS = {"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to"}
_LONGEST_ACRONYM = 4


def tidied(names: list[str]) -> list[str]:
    """Sentence case. Only a list that uses capitals sparingly can mean them: EVA, Speak Elvish."""
    if not any(letter.islower() for name in names for letter in name):
        names = [name.lower() for name in names]
    later_words = [word for name in names for word in _WORD.findall(name)[1:]]
    in_title_case = not any(word.islower() for word in set(later_words) - _SMALL_WORDS)
    return [_tidied(name, in_title_case) for name in names]


def _tidied(name: str, in_title_case: bool) -> str:
    if name.isupper() and len(name) > _LONGEST_ACRONYM:
        name = name.lower()
    if in_title_case:
        name = _WORD.sub(lambda word: _uncapitalised(word[0]), name)
    is_meant = name[1:2].isupper()
    return name if is_meant else name[0].title() + name[1:]


def _uncapitalised(word: str) -> str:
    return word.lower() if word.istitle() or word == word.capitalize() else word
