"""The mechanisms as services: who may use them, what they hide, and how they outlast new rules."""

import pytest

from charforge.characters import inputs
from charforge.characters.models import Entry
from charforge.characters.queries import pending
from charforge.characters.queries.progress import progress_of
from charforge.characters.queries.replay import discrepancies
from charforge.characters.queries.review import review_adventure
from charforge.characters.queries.sheets import sheet_data
from charforge.characters.queries.visibility import campaign_entries, ready_party
from charforge.characters.services import (
    adventures,
    by_hand,
    calls,
    creation,
    first_choices,
    fortunes,
    gear,
    growth,
    importing,
    own_skills,
    play,
    rule_changes,
    second_chances,
)
from charforge.core.errors import Forbidden, NotFound
from rolls.errors import BadInput, Refused
from tests.cast import character, entry, fresh, sheet
from tests.rolls.sheets import amended, edited
from tests.rolls.sink import DOCUMENT
from tests.web.games import game


def view(table, who=None):
    return sheet_data(table.gm, character(who or table.ilse))


def offered(table, seat):
    found = pending.second_chances(seat, character(table.ilse), sheet(table.ilse))
    return [offer.way for offer in found.offers] if found else []


def test_a_blind_roll_leaves_no_trace_and_no_mark_on_a_second_chance(sink):
    def seen():
        owner = fresh(sink.owner)
        counts = owner.campaign.revision, owner.campaign.routine_writes
        ilse = character(sink.ilse)
        return counts, campaign_entries(owner).count(), view(sink), progress_of(ilse)

    sink.check("climb", 41)
    before = seen()
    for target in ("luck", "climb"):
        sink.act(play.blind_check, seat=sink.owner, target=target)
    assert Entry.objects.filter(secret=True).count() == 2
    assert seen() == before
    assert offered(sink, sink.owner) == offered(sink, sink.gm) == ["push", "spend"]


def test_a_hidden_foe_is_not_named_and_no_player_can_oppose_it(sink):
    foe = creation.roll_hidden_characters(sink.gm, inputs.NewHiddenCharactersInput(name="Ghoul"))
    made = sink.act(play.oppose, target="climb", foe=foe, dice=[1, 99])
    shown = campaign_entries(fresh(sink.owner)).filter(kind="opposed")
    assert [each.public_id for each in shown] == [made]
    assert "Ghoul" not in repr(list(shown.values()))
    assert character(foe).entries.last().summary.startswith("Climb lost to Ilse")
    with pytest.raises(NotFound):
        sink.act(play.oppose, seat=sink.owner, target="climb", foe=foe)
    with pytest.raises(Forbidden):
        sink.act(play.oppose, seat=sink.owner, target="climb", foe=sink.newcomer())


@pytest.mark.parametrize(
    "since",
    [
        lambda table: table.act(second_chances.push, dice=[42]),
        lambda table: table.act(second_chances.spend),
        lambda table: table.check("listen", 1),
        lambda table: table.act(fortunes.rest, rest="night"),
        lambda table: table.end_adventure(),
    ],
)
def test_a_failure_has_one_second_chance_and_only_just_then(sink, since):
    sink.check("climb", 41)
    since(sink)
    for way in (second_chances.push, second_chances.spend):
        with pytest.raises(Refused):
            sink.act(way, seat=sink.owner)


def test_a_player_neither_rests_before_a_prompt_nor_answers_it_twice(sink):
    sink.act(fortunes.take_damage, seat=sink.owner, amount=13)
    with pytest.raises(Refused, match="Roll Strength first, for “Hold on”"):
        sink.act(fortunes.rest, seat=sink.owner, rest="night")
    sink.check("str", 50, prompt="hold-on")
    assert offered(sink, sink.owner) == []
    with pytest.raises(Refused, match="no longer asked for"):
        sink.check("str", 1, prompt="hold-on")
    with pytest.raises(Refused, match="condition “out cold”"):
        sink.check("str", 1)
    sink.act(fortunes.rest, seat=sink.owner, rest="night")


def test_what_is_a_gms_alone(sink):
    for service, who, params in [
        (fortunes.set_condition, "", {"condition": "wounded", "on": False}),
        (fortunes.set_condition, "", {"condition": "Blessed"}),
        (fortunes.set_power, "", {"power": "ward"}),
        (fortunes.roll_table, None, {"table": "loot", "character": sink.ilse}),
        (own_skills.add_own_skill, "", {"name": "Duck", "like": "dodge"}),
    ]:
        with pytest.raises(Forbidden):
            sink.act(service, who, seat=sink.owner, **params)
    for field in ("max_str", "wit", "max_hp", "xp"):
        with pytest.raises(Forbidden):
            sink.adjust(field, 1, sink.owner)


def test_a_player_undoes_a_slip_of_damage_with_what_it_set_off(sink):
    before = view(sink)
    sink.undo(sink.act(fortunes.take_damage, seat=sink.owner, amount=33), sink.owner)
    sink.undo(sink.adjust("str", -3, sink.owner), sink.owner)
    assert view(sink) == before


def test_an_own_skill_is_one_characters_and_takes_no_other_parts_key(sink):
    other = sink.newcomer()
    sink.act(own_skills.add_own_skill, seat=sink.owner, name="Stress", like="listen")
    sink.check("stress-2", 20)
    assert view(sink)["skills"][-1]["ticked"]
    sink.adjust("stress", 2, sink.owner)
    assert sheet(sink.ilse)["track:stress"] == 2
    for each in (view(sink, other)["skills"], progress_of(character(other))["scores"]):
        assert not {"latin", "stress-2"} & {row["key"] for row in each}
    first_choices.choose_for_me(sink.teammate, other)
    with pytest.raises(BadInput, match="does not have Stress"):
        sink.act(play.check, other, target="stress-2")


def test_a_party_check_keeps_its_loss_and_cannot_be_made_easier(sink):
    assert sink.ilse
    sink.act(calls.call_for_check, None, target="nerve", loss="1/d6")
    answer = sink.act(calls.answer_call, seat=sink.owner, difficulty="easy", dice=[51, 3])
    assert (entry(answer).rolls[0]["against"], sheet(sink.ilse)["track:nerve"]) == (50, 47)
    with pytest.raises(BadInput, match="secret roll names none"):
        sink.act(calls.call_for_check, None, target="nerve", loss="1/d6", secret=True)
    sink.act(fortunes.set_condition, condition="out")
    call = sink.act(calls.call_for_check, None, target="nerve", roll_now=True)
    assert not entry(call).answered_by.exists()


def test_the_review_shows_all_that_made_a_tick_easier(sink):
    sink.act(play.check, target="climb", advantage=1, difficulty="easy", dice=[95, 9])
    sink.act(second_chances.push, dice=[5, 9])
    sink.act(play.oppose, target="climb", foe_score=1, dice=[20, 50])
    [tick] = review_adventure(fresh(sink.gm))["ticks"]
    assert [each["conditions"] for each in tick["tries"]] == [
        "Easy, advantage +1",
        "Easy, advantage +1, pushed",
        "Climb won against an opponent at 1: 20 (Success) to 50 (Failure)",
    ]


def test_a_tick_passes_to_a_push_but_not_to_an_aided_or_bought_success(sink):
    first = sink.check("climb", 20)
    sink.act(play.check, target="climb", advantage=1, dice=[20, 1])
    sink.check("climb", 41)
    sink.act(second_chances.spend)
    sink.check("climb", 41)
    pushed = sink.act(second_chances.push, dice=[20])
    sink.undo(first)
    assert Entry.objects.get(kind="tick").answers == entry(pushed)
    sink.undo(pushed)
    assert not sheet(sink.ilse)["tick:climb"]


def test_gifts_pile_up_fill_slots_and_are_not_undone_once_gone(sink):
    loot = {"table": "loot", "character": sink.ilse, "dice": [1, 1, 2]}
    gifts = [sink.act(fortunes.roll_table, None, **loot) for _each in "ab"]
    assert [(x["name"], x["quantity"]) for x in view(sink)["gear"]] == [("Club", 1), ("Torch", 4)]
    with pytest.raises(Refused, match="5 of 5 slots"):
        sink.act(gear.add_item, name="Rope")
    gear.change_item(sink.owner, sink.ilse, sink.item("Torch"), inputs.ChangeItemInput(by=-1))
    sink.undo(gifts[0])
    with pytest.raises(Refused, match="only 1, not 2"):
        sink.undo(gifts[1])


def test_giving_up_one_of_a_pile_gives_up_the_one_that_was_used(sink):
    def torches():
        return [(x["quantity"], x["used"]) for x in view(sink)["gear"] if x["name"] == "Torch"]

    sink.act(gear.add_item, name="torch", quantity=2)
    at = sink.owner, sink.ilse, sink.item("Torch")
    gear.use_item(*at, inputs.UseItemInput(by=3))
    with pytest.raises(Refused, match="0 of 3 uses left"):
        gear.use_item(*at, inputs.UseItemInput())
    dropped = gear.change_item(*at, inputs.ChangeItemInput(by=-1))
    assert torches() == [(1, 0)]
    sink.undo(dropped)
    assert torches() == [(2, 3)]


def test_a_levels_improvement_counts_as_an_advance_and_is_not_taken_by_a_stale_tap(sink):
    sink.give(sink.ilse, xp=300)
    growth.gain_level(sink.owner, sink.ilse, inputs.LevelInput(level=2, dice=[6, 100, 4]))
    with pytest.raises(Refused, match="at level 2 by now"):
        growth.gain_level(sink.owner, sink.ilse, inputs.LevelInput(level=2))
    progress = progress_of(character(sink.ilse))
    assert progress["points_gained"]["advance"] == 4
    assert (progress["check_luck"]["rolls"], progress["improvement_luck"]["rolls"]) == (0, 1)


def test_a_new_day_ends_its_conditions(sink):
    for key in ("shaken", "starved"):
        sink.act(fortunes.set_condition, condition=key)
    sink.act(adventures.new_day, None)
    assert view(sink)["conditions"] == ["starved"]


def test_a_typed_character_has_no_choice_or_level_pending_and_keeps_its_numbers(sink):
    scores = {"str": 50, "wit": 50, "hp": 7, "xp": 300}
    typed = view(sink, sink.act(importing.type_in, None, scores=scores))
    assert (typed["choice"], typed["level"], typed["levels_due"]) == (None, 3, 0)
    assert (typed["hp"], typed["max_hp"], len(typed["rows"])) == (7, 7, 1)


def test_play_goes_on_when_the_rules_lose_every_part_that_a_sheet_refers_to(sink):
    waiting = sink.newcomer()
    sink.act(fortunes.set_power, power="ward")
    blow = sink.act(fortunes.take_damage, amount=13)
    sink.act(calls.call_for_check, None, target="nerve", loss="0/1")
    sink.check("climb", 90, difficulty="easy")
    parts = "derived conditions triggers prompts rests levels items powers spends tables"
    bare = dict.fromkeys(parts.split(), ()) | {
        "tracks": [{"key": "hp", "name": "hit points", "start": 1}],
        "checks": {"ties": "fail", "difficulties": [{"key": "normal", "dice": "d20"}]},
        "awards": [],
        "push": {},
    }
    said = " ".join(rule_changes.preview_change(sink.gm, amended(sink.rules, **bare))["effects"])
    assert "in name only, on 1 character" in said
    assert "choices are kept out of sight for 2 characters" in said
    sink.change_rules(**bare)

    assert character(sink.ilse).call is None
    assert (offered(sink, sink.owner), view(sink)["prompts"], view(sink)["rows"]) == ([], [], [])
    club = gear.roll_damage(sink.gm, sink.ilse, sink.item("Club"), inputs.DamageInput(dice=[3]))
    assert entry(club).rolls[0]["total"] == 3
    first_choices.choose_for_me(sink.teammate, waiting)
    assert ready_party(fresh(sink.gm)).count() == 2
    sink.undo(blow)
    assert list(discrepancies(character(sink.ilse))) == []


def test_a_change_of_rules_moves_maxima_and_gives_everyone_a_skill_that_was_personal(sink):
    assert sink.ilse
    hp, nerve, *others = DOCUMENT["tracks"]
    sink.change_rules(
        tracks=[hp, nerve | {"maximum": "45 - @latin"}, *others],
        skills=edited(sink.rules, "latin", personal=False),
    )
    now = sheet(sink.ilse)
    assert (now["latin"], now["max:nerve"], now["track:nerve"]) == (1, 44, 44)
    assert list(discrepancies(character(sink.ilse))) == []


@pytest.mark.parametrize(
    ("attacks", "advantage"),
    [
        ({"advantage": {"method": "rolls", "most": 1, "ticks": False}}, 1),
        (
            {
                "bands": [
                    {"key": "hit", "name": "Hit", "success": True, "ticks": False},
                    {"key": "miss", "name": "Miss", "success": False},
                ]
            },
            0,
        ),
    ],
)
def test_a_marked_hit_earns_no_tick_that_a_rolled_hit_would_not(db, attacks, advantage):
    table = game("all-the-way", {"melee-attacks": 10}, attacks=attacks)
    ticked = by_hand.tick(table.gm, table.ilse, inputs.TickInput(target="melee-attacks"))

    def marked():
        params = inputs.AttackInput(target="melee-attacks", advantage=advantage)
        made = play.attack(table.owner, table.ilse, params)
        assert "only if a GM marks" not in entry(made).note
        play.mark_hit(table.gm, made)

    marked()
    table.undo(ticked)
    marked()
    assert not sheet(table.ilse)["tick:melee-attacks"]
