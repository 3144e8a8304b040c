"""What reading the source can tell, of text that no visit may reach."""

import ast
import inspect
import re
from functools import cache
from importlib import import_module
from string import Formatter

import pytest
from django.template import engines
from jinja2 import nodes

from charforge.core.inputs import Input, label_of
from rolls.errors import DomainError
from tests.i18n.pseudo import ROOT, messages
from tests.i18n.reading import Misses, texts_in

MARKERS = ("_", "ngettext", "gettext_noop")
# These speak to whoever runs the server, in English.
FOR_THE_HOST = ("charforge/backups/", "charforge/management/", "charforge/server/")
# The parameters of a refusal that are not shown as words.
NOT_PROSE = ("field", "what", "found", "path")


@cache
def modules():
    files = [*ROOT.glob("charforge/**/*.py"), *ROOT.glob("rolls/**/*.py")]
    return {str(file.relative_to(ROOT)): ast.parse(file.read_text()) for file in sorted(files)}


@cache
def templates():
    jinja, files = engines["jinja2"].env, sorted(ROOT.glob("templates/**/*.html"))
    return {str(file.relative_to(ROOT)): jinja.parse(file.read_text()) for file in files}


def calls(tree, names):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and (name := name_of(node.func)) in names:
            yield name, node


def name_of(node):
    return getattr(node, "id", getattr(node, "attr", None))


def descendants(kind):
    import_module("charforge.urls")
    for each in kind.__subclasses__():
        if each.__module__.startswith(("charforge.", "rolls.")):
            yield each
            yield from descendants(each)


def require_none(faults):
    if found := list(faults):
        pytest.fail("\n".join(found), pytrace=False)


def placeholders(file, message):
    """Raises if one is malformed or has no name."""
    if file.endswith(".py"):
        names = {name for _, name, _, _ in Formatter().parse(message) if name is not None}
        if not all(map(str.isidentifier, names)) or re.search(r"%\(\w+\)", message):
            raise ValueError(message)
        return names
    if re.search(r"%|\{\w*\}", re.sub(r"%%|%\(\w+\)s", "", message)):
        raise ValueError(message)
    return set(re.findall(r"%\((\w+)\)s", message))


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("a.py", "{"),
        ("a.py", "{}"),
        ("a.py", "{a.b}"),
        ("a.py", "%(a)s"),
        ("a.html", "5% off"),
        ("a.html", "%s"),
        ("a.html", "{a}"),
    ],
)
def test_a_bad_placeholder_is_noticed(file, message):
    with pytest.raises(ValueError, match=r"[{%]"):
        placeholders(file, message)


def test_every_placeholder_is_named_and_a_singular_has_none_that_its_plural_lacks():
    assert len(messages()) > 400
    for file, line, forms, _context in messages():
        assert placeholders(file, forms[0]) <= placeholders(file, forms[-1]), (file, line)


def marked():
    """Each marked literal as its file, line and text, with the names given for it, if known."""
    for file, tree in modules().items():
        for name, call in calls(tree, MARKERS):
            given = {each.arg for each in call.keywords} | (
                {"count"} if name == "ngettext" else set()
            )
            is_known = name != "gettext_noop" and None not in given
            for text in call.args[: 2 if name == "ngettext" else 1]:
                assert not isinstance(text, ast.JoinedStr | ast.BinOp), (file, call.lineno)
                if isinstance(text, ast.Constant):
                    yield file, call.lineno, text.value, given if is_known else None
    for file, tree in templates().items():
        for call in tree.find_all(nodes.Call):
            name = getattr(call.node, "name", None)
            if name in ("_", "gettext", "ngettext"):
                given = {each.key for each in call.kwargs} | (
                    {"num"} if name == "ngettext" else set()
                )
                for text in call.args[: 2 if name == "ngettext" else 1]:
                    if isinstance(text, nodes.Const):
                        yield file, call.lineno, text.value, None if call.dyn_kwargs else given


def test_every_marked_message_is_extracted_and_is_given_its_values():
    extracted = {(file, form) for file, _line, forms, _context in messages() for form in forms}

    require_none(
        f"{file}:{line}: {text}"
        for file, line, text, given in marked()
        if (file, text) not in extracted or (given is not None and placeholders(file, text) - given)
    )


def test_every_complaint_is_given_its_values():
    require_none(
        f"{file}:{call.lineno}: {text.value}"
        for file, tree in modules().items()
        for _name, call in calls(tree, ["Complaint"])
        for _name, marker in calls(call.args[0], ["gettext_noop"])
        for text in marker.args
        if placeholders(file, text.value) - {"label", *(each.arg for each in call.keywords)}
    )


def at_import(node):
    yield node
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            yield from at_import(child.args)
        else:
            yield from at_import(child)


def test_nothing_is_translated_at_import():
    require_none(
        f"{file}:{node.lineno}"
        for file, tree in modules().items()
        for node in at_import(tree)
        if isinstance(node, ast.Call) and name_of(node.func) in ("_", "ngettext")
    )


def test_no_variable_hides_the_translating_function():
    require_none(
        f"{file}:{node.lineno}"
        for file, tree in modules().items()
        if any(calls(tree, ["_"]))
        for node in ast.walk(tree)
        if (isinstance(node, ast.arg) and node.arg == "_")
        or (isinstance(node, ast.Name) and node.id == "_" and isinstance(node.ctx, ast.Store))
    )


def has_unmarked_words(node, assigned):
    match node:
        case ast.Constant(str(text)):
            return bool(re.search("[A-Za-z]{2}", text))
        case ast.Name(name):
            return any(has_unmarked_words(each, {}) for each in assigned.get(name, ()))
        case ast.Call() if name_of(node.func) == "gettext_noop":
            return True
        case ast.IfExp(_, one, other) | ast.BinOp(one, _, other):
            return has_unmarked_words(one, assigned) or has_unmarked_words(other, assigned)
        case ast.JoinedStr(parts) | ast.BoolOp(_, parts):
            return any(has_unmarked_words(each, assigned) for each in parts)
    return False


def unmarked_refusals(tree):
    """The lines where a DomainError is given English, directly or by way of a variable."""
    kinds = {kind.__name__: kind for kind in (DomainError, *descendants(DomainError))}
    made = [(kinds[name], call) for name, call in calls(tree, kinds)]
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and node.name in kinds.keys() - {"DomainError"}:
            parent = kinds[node.name].__mro__[1]
            made += [(parent, call) for _, call in calls(node, ["__init__"])]
    assigned = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            assigned.setdefault(node.targets[0].id, []).append(node.value)
    for kind, call in made:
        given = dict(zip(inspect.signature(kind).parameters, call.args, strict=False))
        given |= {each.arg: each.value for each in call.keywords}
        prose = [value for name, value in given.items() if name not in NOT_PROSE]
        if any(has_unmarked_words(each, assigned) for each in prose):
            yield call.lineno


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ('raise Refused("No.")', [1]),
        ('raise BadInput(f"Not {it}.", "name")', [1]),
        ('WHY = gettext_noop("No.")\nraise NotFound(WHY)', [2]),
        ('raise BadInput(_("No."), "name")', []),
    ],
)
def test_an_unmarked_refusal_is_noticed(source, lines):
    assert list(unmarked_refusals(ast.parse(source))) == lines


def test_no_refusal_is_raised_with_unmarked_words():
    require_none(
        f"{file}: {', '.join(map(str, lines))}"
        for file, tree in modules().items()
        if not file.startswith(FOR_THE_HOST) and (lines := sorted(unmarked_refusals(tree)))
    )


def test_every_field_of_an_input_has_a_label_that_can_be_translated():
    extracted = {forms[0] for _file, _line, forms, _context in messages()}

    require_none(
        f"{kind.__module__}.{kind.__name__}.{name}: {label_of(name, spec)}"
        for kind in descendants(Input)
        for name, spec in kind.model_fields.items()
        if label_of(name, spec) not in extracted
    )


def written_in(node):
    if isinstance(node, nodes.TemplateData):
        yield node.data
    # That block holds the names of classes.
    elif not (isinstance(node, nodes.Block) and node.name == "layout"):
        for child in node.iter_child_nodes():
            yield from written_in(child)


def test_no_template_has_words_outside_a_message():
    misses = Misses()
    for file, tree in templates().items():
        # A tag's name may be a variable.
        texts = texts_in(re.sub("(</?)…", r"\1p ", "…".join(written_in(tree))))
        prose = [each for each in texts if not each.startswith("a broken attribute")]
        # Some macros write only attributes.
        misses.read(file, [re.sub(r'[\w-]+="[^"]*"( autofocus)?', "…", each) for each in prose])

    require_none(misses.report().splitlines())
