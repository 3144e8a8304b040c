from tests.cast import fresh
from tests.web.visitor import campaign_page, text_of


def test_a_second_tab_that_names_yesterday_starts_no_other_day(table, gm):
    for page in (campaign_page(table), campaign_page(table) + "screen/"):
        answer = gm.submit(page, "new-day", day="1")

    assert "It is day 2 by now, so no new day was started." in text_of(answer)
    assert fresh(table.gm).campaign.day == 2
