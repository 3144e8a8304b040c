"""Arranging scores, taking rows and spreading points. Each action returns its entry's id."""

import random

from charforge.campaigns.models import Seat
from charforge.characters import inputs
from charforge.characters.kinds import Kind
from charforge.characters.queries.numbers import load_sheet
from charforge.characters.queries.pending import first_rolls
from charforge.characters.services.context import SERVER_DICE, ActionContext, character_action
from rolls import fields
from rolls.errors import Refused
from rolls.i18n import _
from rolls.mechanics import first_choices
from rolls.outcome import Outcome


def arrange(seat: Seat, character_id: str, params: inputs.ArrangeInput) -> str:
    with character_action(seat, character_id) as ctx:
        thrown = first_rolls(ctx.character)
        outcome = first_choices.arrange(ctx.rules, ctx.sheet, params.scores, thrown)
        return ctx.record(Kind.ARRANGEMENT, outcome)


def choose_row(seat: Seat, character_id: str, params: inputs.ChooseRowInput) -> str:
    with character_action(seat, character_id) as ctx:
        outcome = ctx.apply(params, first_choices.choose_row, params.table, params.row)
        return ctx.record(Kind.CHOICE, outcome)


def choose_for_me(seat: Seat, character_id: str) -> str:
    """Makes every choice that is left, at random. Returns the id of the last entry."""
    with character_action(seat, character_id) as ctx:
        made = ""
        while choice := first_choices.next_choice(ctx.rules, ctx.sheet):
            kind, outcome = _at_random(ctx, choice)
            made = ctx.record(kind, outcome)
            ctx.character.refresh_from_db(fields=list(fields.COUNTERS))
            ctx.sheet = load_sheet(ctx.character)
        if not made:
            raise Refused(_("{name} has no choice left to make.", name=ctx.character.name))
        return made


def _at_random(ctx: ActionContext, choice: first_choices.Choice) -> tuple[Kind, Outcome]:
    rules, sheet = ctx.rules, ctx.sheet
    if choice == "arrange":
        return Kind.ARRANGEMENT, first_choices.arrange(rules, sheet, {}, first_rolls(ctx.character))
    if choice == "choose":
        table = first_choices.tables_to_choose(rules, sheet)[0]
        return Kind.CHOICE, first_choices.choose_row(rules, sheet, SERVER_DICE, table.key, None)
    points = first_choices.suggest_points(rules, sheet, random.Random(SERVER_DICE.roll(2**64)))
    return Kind.POINTS, first_choices.spend_points(rules, sheet, points, finish=True)


def spend_points(seat: Seat, character_id: str, params: inputs.SpendPointsInput) -> str:
    with character_action(seat, character_id) as ctx:
        outcome = first_choices.spend_points(ctx.rules, ctx.sheet, params.points, params.finish)
        return ctx.record(Kind.POINTS, outcome)
