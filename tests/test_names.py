import ast
from collections import Counter

from tests.i18n.test_source import modules


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name
        for tree in modules().values()
        for node in tree.body
        if isinstance(node, ast.ClassDef)
    )

    # Django finds a command and a migration by those names.
    assert {name for name, count in names.items() if count > 1} == {"Command", "Migration"}
