"""A number is read as its typist meant it, or refused."""

import re
from typing import Annotated, get_args, get_origin

import pytest
from django.urls import get_resolver

from charforge.characters.inputs import AdjustInput
from charforge.core.inputs import NUMBER, Input, read_input
from charforge.importexport.ruleset_files import read_file, write_file
from rolls.errors import BadInput
from tests.api.client import Api
from tests.cast import sheet
from tests.web.visitor import Visitor, campaign_page


def amount(typed):
    return read_input(AdjustInput, {"field": "xp", "by": typed}).by


@pytest.mark.parametrize("mark", [",", ".", " ", "\xa0", "\u202f", "'", "’", "_"])
def test_thousands_are_read_however_they_are_marked(mark):
    typed = [f"2{mark}000", f" −12{mark}500 ", f"+1{mark}000{mark}000"]
    assert [amount(each) for each in typed] == [2000, -12_500, 1_000_000]


@pytest.mark.parametrize(
    "typed", ["2,5", "2.5", "1e3", "0,500", "0.500", "1,000.000", "1.000,00", "1234,567", "2 00"]
)
def test_what_is_no_whole_number_is_refused(typed):
    with pytest.raises(BadInput, match="must be a whole number"):
        amount(typed)


def test_a_page_and_the_api_read_them_alike(table):
    form = campaign_page(table, "end-adventure/")
    Visitor(table.gm).submit(form, "end", present=[table.ilse], xp="2.000")
    Api.of(table.gm).post(f"campaigns/{table.id}/end-adventure/", {"xp": "3.000"})

    assert sheet(table.ilse)["xp"] == 5000


def test_a_ruleset_file_reads_them_alike(table):
    text = re.sub("xp_per_advance = .*", "xp_per_advance = 2.000", write_file(table.rules))

    assert read_file(text.encode()).experience.xp_per_advance == 2000


def inputs_under(kind):
    for each in kind.__subclasses__():
        yield each
        yield from inputs_under(each)


def has_bare_int(annotation, marks=()):
    if get_origin(annotation) is Annotated:
        inner, *marks = get_args(annotation)
        return has_bare_int(inner, marks)
    if annotation is int:
        return NUMBER not in marks
    return any(has_bare_int(each, marks) for each in get_args(annotation))


def test_every_number_field_of_every_order_is_read_that_way():
    assert get_resolver().url_patterns  # Imports every order.
    bare = [
        f"{kind.__name__}.{name}"
        for kind in inputs_under(Input)
        for name, spec in kind.model_fields.items()
        if has_bare_int(spec.annotation, spec.metadata)
    ]
    assert bare == []
