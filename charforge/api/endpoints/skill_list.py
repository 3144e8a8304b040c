from typing_extensions import TypedDict

from charforge.api.callers import Member
from charforge.api.endpoints.rules import list_skills
from charforge.api.routes import CAMPAIGN, Routes
from charforge.api.serializers.lists import Listing
from charforge.characters.services.rule_changes import Impact
from charforge.importexport.skill_list.matching import Treatment
from charforge.importexport.skill_list.replacing import SkillListInput, preview_list, replace_list
from rolls.ruleset import Skill

routes = Routes("Skill list")


class ListedSkill(TypedDict):
    """`was_under` is the ability that it had, if the list puts it under another."""

    key: str
    name: str
    ability: str
    fate: Treatment
    was_under: str | None


class SkillListPreview(Impact):
    """`skills` are those of the list, in order, and then those that it retires."""

    skills: list[ListedSkill]
    warnings: list[str]


@routes.put(CAMPAIGN + "skills/")
def replace_skills(member: Member, params: SkillListInput) -> Listing[Skill]:
    """Replace the skill list

    Skills that it leaves out are retired, and new ones are rolled for every character.
    """
    member.do(replace_list, params)
    return list_skills(member)


@routes.post(CAMPAIGN + "skills/preview/", repeatable=False)
def preview_skills(member: Member, params: SkillListInput) -> SkillListPreview:
    """See what a skill list would add, keep, move and retire"""
    preview = preview_list(member.seat, params)
    skills = [
        ListedSkill(
            key=each.skill.key,
            name=each.skill.name,
            ability=each.skill.ability,
            fate=each.fate,
            was_under=each.was_under,
        )
        for each in preview.outcomes
    ]
    return SkillListPreview(**preview.impact, skills=skills, warnings=preview.warnings)
