def test_a_new_day_is_refused_unless_it_follows_the_day_that_is_named(gm, campaign):
    assert gm.post(campaign + "new-day/", {"day": 1})["summary"] == "Day 2 began"
    assert gm.post(campaign + "new-day/", {"day": 1}, 409)["field"] == "day"
    assert gm.post(campaign + "new-day/")["summary"] == "Day 3 began"
