from itertools import product

import pytest

from charforge.campaigns.inputs import ChangeSeatInput
from charforge.campaigns.services import seats
from charforge.characters import inputs
from charforge.characters.models import Change, Entry, Mention, Stat
from charforge.characters.queries import log, replay
from charforge.characters.queries.progress import progress_of
from charforge.characters.services import growth, identity
from rolls.errors import BadInput
from tests.cast import TEN, character, entry, fresh, sheet
from tests.rolls.sheets import edited

BEST = [6, 6, 6]


@pytest.fixture
def played(table):
    """Riding rises by a tick, by training and by hand; a rise of Jumping is undone."""
    owner, ilse = table.owner, table.ilse
    table.check("riding", 1)
    table.check("jumping", 20)
    table.end_adventure(title="The Salt Mine", xp=1000, gold=5000, weeks=3)
    growth.improve(owner, ilse, inputs.ImproveInput(dice=BEST))
    table.check("riding", 20)
    table.end_adventure()
    growth.train(owner, ilse, inputs.TrainInput(target="riding", weeks=2, dice=TEN + BEST))
    table.undo(growth.train(owner, ilse, inputs.TrainInput(target="jumping", dice=BEST)))
    growth.advance(owner, ilse, inputs.AdvanceInput(ability="con", dice=BEST))
    table.adjust("riding", 2)
    table.adjust("gold", -1)
    return table


def read(table, **wanted):
    return log.character_log(table.owner, character(table.ilse), inputs.LogFilter(**wanted))


@pytest.mark.parametrize("model", [Entry, Change, Mention])
def test_the_log_only_grows(table, model):
    table.check("riding", 1)
    row, rows = model.objects.first(), model.objects.all()
    for write in (row.save, row.delete, rows.delete, lambda: rows.update(character=None)):
        with pytest.raises(TypeError, match="only grows"):
            write()


def test_old_entries_keep_the_names_of_their_time(table):
    old = table.check("riding", 1)
    identity.edit_text(table.owner, table.ilse, inputs.EditTextInput(version=1, name="Ilsa"))
    seats.change_seat(table.owner, table.owner.public_id, ChangeSeatInput(name="M."))
    table.change_rules(skills=edited(table.rules, "riding", name="Horsemanship"))
    new = table.check("riding", 1)
    names = [(e.actor, e.character_name, e.rolls[0]["name"]) for e in map(entry, (old, new))]
    assert names == [("Mara", "Ilse", "Riding"), ("M.", "Ilsa", "Horsemanship")]
    assert entry(old).changes.get().name == "Riding"


def test_filters_narrow_the_log_alone_and_together(played):
    for wanted, kinds in [
        ({"kind": "check"}, "check check check"),
        ({"adventure": 1}, "reward check check creation"),
        ({"adventure": 9}, ""),
        ({"adventure": 1, "show": "advancement"}, "reward creation"),
        ({"adventure": 3, "show": "advancement"}, "adjustment advance undo training training"),
        ({"adventure": 2, "kind": "check", "show": "advancement"}, "check"),
        ({"target": "riding"}, "adjustment training check improvement reward check creation"),
        ({"target": "jumping", "show": "advancement"}, "undo training creation"),
        ({"target": "riding", "kind": "check", "adventure": 1}, "check"),
        ({"target": "gold", "adventure": 3}, "adjustment undo training training"),
        ({"target": "flying"}, ""),
    ]:
        assert [row["kind"] for row in read(played, **wanted).entries] == kinds.split(), wanted


def test_the_campaigns_log_holds_its_own_entries_too(played):
    page = log.campaign_log(played.teammate, inputs.LogFilter(kind="adventure-end", adventure=1))
    assert [row["summary"] for row in page.entries] == ["Adventure 1 ended: The Salt Mine"]
    titles = log.adventure_titles(fresh(played.gm).campaign, read(played).entries)
    assert titles == {1: "The Salt Mine", 2: ""}
    with pytest.raises(BadInput, match="Only a character's log"):
        log.campaign_log(played.gm, inputs.LogFilter(target="riding"))


def test_pages_of_any_size_join_up_with_no_gap_or_repeat(played, monkeypatch):
    filters = [{}, {"target": "riding"}, {"adventure": 3}, {"show": "advancement"}]
    wholes = [(wanted, read(played, **wanted).entries) for wanted in filters]
    for size, (wanted, whole) in product([1, 3, 6, 7], wholes):
        monkeypatch.setattr(log, "PAGE_SIZE", size)
        pages = [read(played, **wanted)]
        while pages[-1].cursor:
            pages.append(read(played, **wanted, cursor=pages[-1].cursor))
        assert [page.entries for page in pages] == [
            whole[start : start + size] for start in range(0, len(whole), size)
        ]


def test_progress_adds_up_the_log_and_leaves_out_what_was_undone(played):
    progress = progress_of(character(played.ilse))
    scores = {score["key"]: score for score in progress["scores"]}
    assert progress["adventures"] == [1, 2, 3]
    assert [scores["riding"][part] for part in ("start", "by_adventure", "now")] == [
        10,
        [10, 11, 14],
        14,
    ]
    assert scores["jumping"]["by_adventure"] == [10, 10, 10]
    gained = {"improvement": 1, "advance": 1, "training": 1, "adjustment": 2}
    assert progress["points_gained"] == gained
    assert (progress["gold_spent"], progress["weeks_spent"]) == (2200, 2)
    assert progress["check_luck"] == {"rolls": 3, "successes": 1, "expected": pytest.approx(1.4)}
    assert progress["improvement_luck"] == {"rolls": 5, "successes": 4, "expected": 2.25}


def test_the_sheet_can_be_seen_as_it_stood_at_any_entry(table):
    stood = {character(table.ilse).entries.get().public_id: sheet(table.ilse)}
    table.give(table.roll(table.teammate, "Bran"), gold=7, riding=3)
    for step in [
        lambda: table.check("riding", 1),
        lambda: table.adjust("gold", -100),
        lambda: table.undo(table.adjust("riding", -10)),
        lambda: table.adjust("gold", 3),
    ]:
        made = step()
        stood[made] = sheet(table.ilse)
    assert {each: replay.sheet_after(character(table.ilse), entry(each)) for each in stood} == stood


def test_verify_names_a_number_that_the_log_does_not_give(played):
    ilse = character(played.ilse)
    assert replay.verify(ilse.pk) == (ilse, [])
    Stat.objects.filter(key="gold").update(value=1)
    assert replay.verify(ilse.pk)[1] == ["gold is 1 on the sheet and 2899 by the log"]
