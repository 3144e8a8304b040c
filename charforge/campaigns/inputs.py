"""What people can ask of a campaign and its seats."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from charforge.core.inputs import NUMBER, Key, Label, Name, NewName, Order
from rolls import presets
from rolls.ruleset import SWITCHES, Ties

Allowance = Annotated[
    Annotated[int, Field(ge=0, le=1000), NUMBER] | None,
    # A form cannot send null.
    BeforeValidator(lambda value: None if value == "unlimited" else value),
    Field(description="How many characters a player may roll; null for no limit."),
]


class Switches(Order):
    ticks: bool | None = None
    experience: bool | None = None
    training: bool | None = None
    fate: bool | None = None

    def ways(self) -> dict[str, bool]:
        return self.model_dump(include=set(SWITCHES), exclude_none=True)


class NewCampaign(Switches):
    name: Name
    ruleset: Key = Field(presets.SLUGS[0], json_schema_extra={"enum": [*presets.SLUGS]})
    gm_name: Name = Field("GM", title="The GM's name")
    table_dice: bool = False
    approve_joins: bool = False
    rolls_per_player: Allowance = 1
    generation: Key | None = Field(None, description=f"One of {', '.join(presets.GENERATIONS)}.")
    check: Key | None = Field(None, description=f"One of {', '.join(presets.CHECKS)}.")
    ties: Ties | None = None


class ChangeSettings(Switches):
    """A field that is left out stays as it is."""

    name: NewName = None
    table_dice: bool | None = None
    approve_joins: bool | None = None
    rolls_per_player: Allowance = None
    ties: Ties | None = None


class Archive(Order):
    archived: bool = True


class DeleteCampaign(Order):
    name: Label = Field(description="The campaign's name, typed out to confirm.")


class Join(Order):
    name: Name = Field(title="Your name")


class ChangeSeat(Order):
    name: NewName = None
    is_gm: bool | None = None


class AnswerRollRequest(Order):
    granted: bool = True
    asked: bool = Field(False, description="Refuses unless the player is still asking.")


class NewInvite(Order):
    single_use: bool = Field(False, description="If false, it replaces the standing invite.")
