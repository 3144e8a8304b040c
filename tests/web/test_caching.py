"""Pages share remembered HTML, and none of it may belong to another page or reader."""

import html
import re

from charforge.web.forms import Forms
from tests.web.visitor import character_page


def values(response, pattern):
    return {html.unescape(found) for found in re.findall(pattern, response.text)}


def test_each_sheet_s_forms_post_to_that_sheet_with_a_token_of_their_own(table, gm, ilse):
    bran = character_page(table.roll(table.gm, "Bran")) + '?a="b"&c=d'

    first, second = gm.get(ilse), gm.get(bran)

    addresses = r'action="([^"]*)"'
    assert values(first, addresses) == {ilse}
    assert values(second, addresses) == {bran.replace('"', "%22")}
    [one], [other] = (values(each, r'name="once" value="(\w+)"') for each in (first, second))
    assert one != other


def test_a_name_that_spells_a_form_s_stand_ins_stays_text(table, gm):
    name = f"{Forms.action} {Forms.envelope}"
    assert name in gm.read(character_page(table.roll(table.gm, name)))
