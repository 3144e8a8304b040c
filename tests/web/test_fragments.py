"""A page that is pieced together from what a tab holds and what has changed is the whole page."""

import re
from random import Random
from urllib.parse import urlencode

import pytest

from charforge.characters import inputs as i
from charforge.characters.kinds import Kind
from charforge.characters.models import Entry, Item
from charforge.characters.services import (
    by_hand,
    calls,
    context,
    gear,
    growth,
    identity,
    play,
    second_chances,
)
from charforge.web.fragments import unmarked
from charforge.web.views import base
from rolls.dice import ServerDice
from tests.cast import Table
from tests.web.visitor import Visitor, campaign_page, character_page, text_of


class Tab:
    """Does what the page's scripts do."""

    def __init__(self, visitor, path):
        self.visitor, self.path, self.html = visitor, path, visitor.get(path).text

    def ask(self, path, **showing):
        return self.visitor.get(path, headers={"Charforge-Showing": urlencode(showing or {"a": 1})})

    def update(self):
        """Returns what was sent."""
        poll = re.search('data-poll="([^"]+)"', self.html)[1].replace("&amp;", "&")
        sent = self.ask(poll, holds=".".join(re.findall(r"<!--\+(\w+)-->", self.html)))
        if sent.status_code == 200:
            self.html = re.sub(r"<!--=(\w+)-->", self._held, sent.text)
        return sent

    def _held(self, hole):
        return re.search(rf"<!--\+{hole[1]}-->.*<!--/{hole[1]}-->", self.html, re.DOTALL)[0]


def comparable(html):
    page = html[html.index('<div id="page"') :]
    return re.sub(r'<!--.*?-->|name="(csrfmiddlewaretoken|once)" value="\w+"', "", page)


def actions(table, bran):
    gm, mara, ilse = table.gm, table.owner, table.ilse

    def last(model=Entry, **where):
        return model.objects.filter(**where).latest("pk").public_id

    return [
        lambda: table.check("climbing", 1),
        lambda: table.check("jumping", 20),
        lambda: second_chances.spend_fate(mara, ilse, i.SecondChanceInput()),
        lambda: play.check(gm, ilse, i.CheckInput(target="wis", secret=True)),
        lambda: play.attack(mara, ilse, i.AttackInput(target="melee-attacks")),
        lambda: play.mark_hit(gm, last(kind=Kind.ATTACK)),
        lambda: play.cast(
            mara, ilse, i.CastInput(target="cast-cleric-spells", spell="Ward", level=1, dice=[20])
        ),
        lambda: play.free_roll(mara, i.FreeRollInput(expression="d6")),
        lambda: table.adjust("gold", -1, mara),
        lambda: table.adjust("hp", -4),
        lambda: table.adjust("str", 3),
        lambda: table.give(bran, hp=-1),
        lambda: by_hand.tick(gm, ilse, i.TickInput(target="swimming")),
        lambda: gear.add_item(mara, ilse, i.AddItemInput(name="Axe", damage="d6")),
        lambda: gear.change_item(mara, ilse, last(Item), i.ChangeItemInput(by=2)),
        lambda: calls.call_for_check(gm, i.PartyCheckInput(target="dex")),
        lambda: calls.answer_call(mara, ilse, i.AnswerCallInput()),
        lambda: table.end_adventure(xp=2000, gold=3000, weeks=3),
        lambda: growth.improve(mara, ilse, i.ImproveInput()),
        lambda: growth.advance(mara, ilse, i.AdvanceInput(ability="str")),
        lambda: growth.train(mara, ilse, i.TrainInput(target="riding", weeks=1)),
        lambda: table.undo(last()),
        lambda: identity.set_status(gm, bran, i.SetStatusInput(status="dead")),
        lambda: table.give(bran, hp=-1),
    ]


def test_every_update_leaves_the_page_that_a_fresh_look_would_show(db, monkeypatch):
    monkeypatch.setattr(context, "SERVER_DICE", ServerDice(Random(1)))
    table = Table(table_dice=True, fate=True)
    bran, sheet = table.roll(table.teammate, "Bran"), character_page(table.ilse)
    gm, mara = Visitor(table.gm), Visitor(table.owner)
    tabs = [Tab(gm, campaign_page(table, page)) for page in ("", "screen/", "log/")]
    tabs += [Tab(mara, sheet + page) for page in ("", "log/?show=all", "improve/")]
    tabs += [Tab(mara, campaign_page(table)), Tab(gm, character_page(bran))]

    for number, action in enumerate(actions(table, bran)):
        action()
        for tab in tabs:
            tab.update()
        with monkeypatch.context() as patch:
            patch.setattr(base, "Fragments", lambda *_: unmarked)
            for tab in tabs:
                assert comparable(tab.html) == comparable(tab.ask(tab.path).text), (
                    number,
                    tab.path,
                )

    stored = set(Entry.objects.values_list("kind", flat=True))
    assert {kind for kind in Kind if kind.spec.routine} <= stored


@pytest.mark.parametrize("page", ["", "screen/", "log/"])
def test_a_roll_sends_its_own_entry_and_no_other(table, gm, page):
    table.roll(table.teammate, "Bran")
    table.check("jumping", 3)
    tab = Tab(gm, campaign_page(table, page))

    table.check("climbing", 3)

    sent = text_of(tab.update())
    assert "Climbing succeeded" in sent
    assert not re.search("Jumping succeeded|Bran|Undo this.*Undo this", sent)


def test_a_tick_sends_one_card_of_its_sheet_and_nothing_to_another_sheet(table, owner, ilse):
    own, other = Tab(owner, ilse), Tab(owner, character_page(table.roll(table.teammate, "Bran")))
    own.update()

    table.check("climbing", 3)

    assert own.update().text.count('class="card ability"') == 1
    assert other.update().status_code == 204


def test_stamps_are_of_no_use_to_another_reader(table, gm, owner, teammate, ilse):
    identity.edit_text(table.owner, table.ilse, i.EditTextInput(notes="Owes the miller", version=1))
    tab = Tab(owner, ilse)
    assert "Owes the miller" in tab.html
    tab.visitor = teammate
    table.check("climbing", 3)

    sent = tab.update().text

    assert "<!--=" not in sent
    assert "Owes the miller" not in sent
