"""How many characters a seat may roll."""

from django.db.models import F, QuerySet

from charforge.campaigns.access import writing
from charforge.campaigns.models import Seat
from charforge.campaigns.orders import AnswerRollRequest
from charforge.campaigns.seats import seat_in
from rolls.errors import Refused


def rolls_left(seat: Seat) -> int | None:
    """None means no limit."""
    allowed = seat.campaign.rolls_per_player
    if seat.is_gm or allowed is None:
        return None
    return max(allowed + seat.rolls_granted - seat.rolls_used, 0)


def use_roll(seat: Seat) -> None:
    if seat.is_gm:
        return
    if not _with_a_roll(seat).update(rolls_used=F("rolls_used") + 1):
        raise Refused("You have no character rolls left. You can ask your GM for another.")


def give_roll(seat: Seat) -> None:
    # A lowered limit can leave a seat overdrawn, and a grant must still be good for one roll.
    allowed = seat.campaign.rolls_per_player
    overdrawn = 0 if allowed is None else seat.rolls_used - allowed
    seat.rolls_granted = max(seat.rolls_granted, overdrawn) + 1
    seat.wants_roll = False
    seat.save(update_fields=["rolls_granted", "wants_roll"])


def take_roll_back(seat: Seat) -> None:
    if not _with_a_roll(seat).update(rolls_granted=F("rolls_granted") - 1):
        raise Refused(f"{seat.name} has already used the roll that this gave back.")


def ask_for_roll(seat: Seat) -> None:
    with writing(seat) as current:
        if rolls_left(current) != 0:
            raise Refused("You can roll a character now, without asking.")
        current.wants_roll = True
        current.save(update_fields=["wants_roll"])


def answer_roll_request(seat: Seat, player_id: str, order: AnswerRollRequest) -> None:
    with writing(seat, gm_to="grant a roll") as gm:
        player = seat_in(gm.campaign, player_id)
        if order.granted:
            give_roll(player)
        else:
            player.wants_roll = False
            player.save(update_fields=["wants_roll"])


def _with_a_roll(seat: Seat) -> QuerySet[Seat]:
    row = Seat.objects.filter(pk=seat.pk)
    if seat.is_gm or seat.campaign.rolls_per_player is None:
        return row
    return row.filter(rolls_used__lt=F("rolls_granted") + seat.campaign.rolls_per_player)
