"""Pages share remembered HTML, and none of it may belong to another page or reader."""

import html
import re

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
