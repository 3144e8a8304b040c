"""Moving a campaign's time on: a new day, and the end of an adventure."""

from collections.abc import Collection, Iterable

from charforge.campaigns.models import Adventure, Campaign, Seat
from charforge.campaigns.queries.rules import rules_of
from charforge.campaigns.transactions import writing
from charforge.characters import inputs
from charforge.characters.kinds import Kind
from charforge.characters.queries.numbers import load_sheets
from charforge.characters.queries.review import (
    GoldToReview,
    review_adventure,
    tick_id,
    usually_present,
)
from charforge.characters.queries.visibility import campaign_entries, visible_characters
from charforge.characters.services.context import Turn
from charforge.characters.services.log import Posting, post
from charforge.characters.services.undo import reverse
from rolls import fields
from rolls.errors import BadInput, Refused
from rolls.mechanics import adjustments, checks
from rolls.outcome import Outcome


def new_day(seat: Seat) -> str:
    with writing(seat, gm_to="start a new day") as gm:
        gm.campaign.day += 1
        gm.campaign.save(update_fields=["day"])
        casters = list(visible_characters(gm).filter(spell_failures__gt=0))
        sheets = load_sheets(casters)
        dawn = Posting(Kind.NEW_DAY, Outcome(f"Day {gm.campaign.day} began"))
        lifted = [
            Posting(Kind.NEW_DAY, checks.new_day(sheets[each.pk]), each, sheets[each.pk])
            for each in casters
        ]
        return post(gm, [dawn, *lifted])[0].public_id


def end_adventure(seat: Seat, order: inputs.EndAdventure) -> str:
    """Returns the number of the adventure that ended."""
    with writing(seat, gm_to="end the adventure") as gm:
        _require_in_play(gm.campaign, order.adventure)
        review = review_adventure(gm)
        if order.review and order.review != review["id"]:
            raise Refused("The adventure has moved on since you looked it over. Look once more.")
        _require_among(order.strike, [tick["id"] for tick in review["ticks"]], "strike")
        _require_among(order.undo, [each["entry"] for each in review["gold"]], "undo")
        post(gm, _rewards(gm, order))
        _take_gold_back(gm, [each for each in review["gold"] if each["entry"] in order.undo])

        campaign, number = gm.campaign, gm.campaign.adventure
        summary = f"Adventure {number} ended" + (f": {order.title}" if order.title else "")
        post(gm, [Posting(Kind.ADVENTURE_END, Outcome(summary))])
        Adventure.objects.create(campaign=campaign, number=number, title=order.title)
        visible_characters(gm).exclude(call=None).update(call=None)
        campaign.adventure += 1
        campaign.save(update_fields=["adventure"])
        return str(number)


def _require_in_play(campaign: Campaign, number: int | None) -> None:
    if number is not None and number != campaign.adventure:
        state = "has already ended" if 0 < number < campaign.adventure else "has not begun"
        raise Refused(f"Adventure {number} {state}. The one in play is {campaign.adventure}.")


def _rewards(gm: Seat, order: inputs.EndAdventure) -> list[Posting]:
    rules, everyone = rules_of(gm.campaign), list(visible_characters(gm))
    present = usually_present(gm) if order.present is None else order.present
    _require_among(present, [each.public_id for each in everyone], "present")
    rewards = {fields.XP: order.xp, fields.GOLD: order.gold, fields.WEEKS: order.weeks}
    sheets, strike, postings = load_sheets(everyone), set(order.strike), []
    for each in everyone:
        sheet = sheets[each.pk]
        struck = [key for key in rules.every_key if tick_id(each.public_id, key) in strike]
        earned = rewards if each.public_id in present else {}
        outcome = adjustments.close_adventure(rules, sheet, struck, earned)
        if earned or outcome.after != sheet:
            postings.append(Posting(Kind.REWARD, outcome, each, sheet))
    return postings


def _take_gold_back(gm: Seat, gains: list[GoldToReview]) -> None:
    amounts = {each["entry"]: each["amount"] for each in gains}
    for entry in campaign_entries(gm).filter(public_id__in=amounts).order_by("-pk"):
        try:
            if entry.kind == Kind.UNDO and entry.character:
                # An undo is never undone, so the payment is made again.
                turn = Turn.of(gm, entry.character)
                paid = adjustments.adjust(
                    turn.rules, turn.sheet, fields.GOLD, -amounts[entry.public_id]
                )
                reason = "The refund was not accepted when the adventure ended"
                post(gm, [turn.posting(Kind.ADJUSTMENT, paid, reason=reason)])
            else:
                reverse(gm, entry, "Not accepted when the adventure ended")
        except Refused as refusal:
            message = (
                f"{entry.character_name} has already spent that. {refusal.detail} "
                "First undo the spending in their log, or let it stand."
            )
            raise Refused(message, "undo") from None


def _require_among(chosen: Iterable[str], offered: Collection[str], field: str) -> None:
    if unknown := set(chosen) - set(offered):
        raise BadInput(f"“{min(unknown)}” in “{field}” is not part of this adventure.", field)
