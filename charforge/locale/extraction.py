"""Babel's extractor for Python, plus the labels that refusals make from the names of fields."""

import ast
import re
from collections.abc import Iterator
from typing import IO, Any

from babel.messages.extract import extract_python

_PARTS = {"Part", "Named", "Judging", "Checks"}
_INPUT = re.compile("(Input|Query|Filter|Upload)$")
_NEEDS_NO_LABEL = re.compile("^_|ClassVar|title=")


def extract(file: IO[bytes], keywords: Any, tags: Any, options: Any) -> Iterator[Any]:
    yield from extract_python(file, keywords, tags, options)
    file.seek(0)
    for model in ast.parse(file.read()).body:
        if isinstance(model, ast.ClassDef):
            yield from _labels(model)


def _labels(model: ast.ClassDef) -> Iterator[tuple[int, None, str, list[str]]]:
    """As `core.inputs.label_of` and `ruleset.labels.label_of_path` look them up."""
    bases = [ast.unparse(base) for base in model.bases]
    for line in model.body:
        if isinstance(line, ast.AnnAssign):
            words = ast.unparse(line.target).replace("_", " ")
            if _PARTS.intersection(bases):
                yield line.lineno, None, words, []
            elif any(map(_INPUT.search, bases)) and not _NEEDS_NO_LABEL.search(ast.unparse(line)):
                yield line.lineno, None, words.capitalize(), []
