"""Skills that only some characters have. The campaign's skill list names them."""

from charforge.campaigns.models import Seat
from charforge.campaigns.permissions import require_gm
from charforge.campaigns.services.rulebook import revise_rules
from charforge.characters import inputs
from charforge.characters.kinds import Kind
from charforge.characters.services.context import SERVER_DICE, ActionContext, character_action
from rolls.errors import BadInput, Refused
from rolls.i18n import _
from rolls.mechanics.generation import take_up
from rolls.ruleset import Ability, Ruleset, Skill
from rolls.ruleset.formulas import dice_in
from rolls.ruleset.keys import skill_key
from rolls.ruleset.reading import read_ruleset
from rolls.text import is_same_name

MOST_FOR_A_PLAYER = 12


def add_own_skill(seat: Seat, character_id: str, params: inputs.OwnSkillInput) -> str:
    with character_action(seat, character_id) as ctx:
        held = [each for each in ctx.rules.skills_in_use if each.personal and each.key in ctx.sheet]
        if len(held) >= MOST_FOR_A_PLAYER and not ctx.seat.is_gm:
            raise Refused(
                _(
                    "Only a GM can give a character over {most} skills of its own.",
                    most=MOST_FOR_A_PLAYER,
                )
            )
        named = (each for each in ctx.rules.skills_in_use if is_same_name(each.name, params.name))
        rules, skill = ctx.rules, next(named, None)
        if skill is None:
            skill = _new_skill(ctx, params)
            rules = _with(rules, skill)
            revise_rules(ctx.seat.campaign, rules)
        return ctx.record(Kind.NEW_SKILL, take_up(rules, ctx.sheet, SERVER_DICE, skill.key))


def _new_skill(ctx: ActionContext, params: inputs.OwnSkillInput) -> Skill:
    if ctx.character.hidden:
        raise Refused(
            _(
                "Players would see its name in the skill list. "
                "Add it there first, or once this character is handed over."
            ),
            "name",
        )
    if not ctx.rules.skills_in_use:
        raise Refused(_("These rules have no skills."))
    own = {
        "key": skill_key(params.name, ctx.rules.taken_keys),
        "name": params.name,
        "personal": True,
    }
    if params.like:
        like = ctx.rules.target(params.like, "like")
        if not isinstance(like, Skill):
            raise BadInput(_("{name} is an ability, not a skill.", name=like.name), "like")
        if _has_a_head_start(ctx.rules, like):
            require_gm(ctx.seat, refusal=_("Only a GM can add a kind of {name}.", name=like.name))
        return like.model_copy(update=own | {"aliases": ()})
    if not isinstance(ctx.rules.targets.get(params.ability or ""), Ability):
        raise BadInput(_("Choose the ability that it comes under."), "ability")
    return Skill.model_validate(own | {"ability": params.ability})


def _has_a_head_start(rules: Ruleset, like: Skill) -> bool:
    """A copy would be a second roll for an attack, a save or spells, or a second native tongue."""
    if like.start:
        return not like.personal
    return like.kind != "plain" and dice_in(rules.generation.skills) > 0


def _with(rules: Ruleset, skill: Skill) -> Ruleset:
    try:
        return read_ruleset(rules.model_dump() | {"skills": [*rules.skills, skill]})
    except BadInput as error:
        raise BadInput(error.detail, "name") from None
