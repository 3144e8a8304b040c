"""Changing a campaign's settings. It is logged, since some of them change what can be trusted."""

from charforge.campaigns.inputs import ChangeSettingsInput
from charforge.campaigns.models import Seat
from charforge.campaigns.queries.rules import SETTING_COLUMNS, rules_of, settings_of
from charforge.campaigns.services.rulebook import revise_rules
from charforge.campaigns.transactions import campaign_transaction
from charforge.characters.kinds import Kind
from charforge.characters.services.log import NewEntry, append_entries
from rolls.outcome import Outcome
from rolls.presets import varied

_LABELS = {"table_dice": "real dice", "approve_joins": "approval of joins", "fate": "fate points"}


def change_settings(seat: Seat, params: ChangeSettingsInput) -> None:
    with campaign_transaction(seat, gm_to="change the campaign's settings") as gm:
        campaign, rules = gm.campaign, rules_of(gm.campaign)
        before = settings_of(campaign, rules)
        columns = params.model_dump(include=SETTING_COLUMNS, exclude_none=True)
        columns |= params.model_dump(include={"rolls_per_player"}, exclude_unset=True)
        for column, value in columns.items():
            setattr(campaign, column, value)
        campaign.save(update_fields=columns)
        revised = varied(rules, ties=params.ties, ways=params.ways())
        changed = [
            _described(setting, value)
            for setting, value in settings_of(campaign, revised).items()
            if value != before[setting]
        ]
        if changed:
            append_entries(
                gm, [NewEntry(Kind.SETTINGS, Outcome(f"Settings changed: {'; '.join(changed)}"))]
            )
        if revised != rules:
            revise_rules(campaign, revised)


def _described(setting: str, value: object) -> str:
    if isinstance(value, bool):
        value = "on" if value else "off"
    label = _LABELS.get(setting, setting.replace("_", " "))
    return f"{label} {'unlimited' if value is None else value}"
