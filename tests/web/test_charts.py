from charforge.web.drawing.charts import score_chart


def score(start, *by_adventure):
    return {"start": start, "now": by_adventure[-1], "by_adventure": list(by_adventure)}


def test_a_life_before_the_campaign_is_called_earlier():
    chart = score_chart([score(8, 9, 9)], [0, 1])

    assert [name for _, name in chart.x_labels] == ["Start", "Earlier", "1"]


def test_each_lane_marks_its_start_and_its_changes_on_a_shared_scale():
    small, great = score_chart([score(8, 8, 9), score(8, 10, 10)], [1, 2]).lanes

    assert [[value for *_, value in lane.marks] for lane in (small, great)] == [[8, 9], [8, 10]]
    rises = [lane.points[0][1] - lane.points[-1][1] for lane in (small, great)]
    assert rises[1] == 2 * rises[0] > 0
