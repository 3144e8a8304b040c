"""Characters whose numbers were made somewhere else."""

from charforge.campaigns.allowances import use_roll
from charforge.campaigns.errors import Forbidden
from charforge.campaigns.models import Seat


def may_bring_in(seat: Seat) -> bool:
    """Typed numbers are as unproven as real dice, so one setting allows players both."""
    return seat.is_gm or seat.campaign.table_dice


def require_may_bring_in(seat: Seat) -> None:
    if not may_bring_in(seat):
        raise Forbidden("Only a GM can bring a character in, unless the campaign allows real dice.")


def admit_outsider(seat: Seat) -> None:
    """Call inside `writing`. It costs a player one of their character rolls."""
    require_may_bring_in(seat)
    use_roll(seat)
