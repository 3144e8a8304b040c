"""A ruleset as a TOML file, and the requests that bring a whole ruleset with them."""

import re
import tomllib
from typing import Any

import tomli_w
from pydantic import Field

from charforge.campaigns.inputs import Allowance, NewCampaignInput
from charforge.campaigns.models import Campaign, Seat
from charforge.campaigns.queries.rules import rules_of
from charforge.campaigns.services import lifecycle
from charforge.core.downloads import TomlFile
from charforge.core.inputs import Count, NameText
from charforge.core.uploads import File, FileInput
from charforge.importexport.text import decode
from rolls.errors import BadInput
from rolls.i18n import _, gettext_noop
from rolls.ruleset import Ruleset
from rolls.ruleset.reading import read_ruleset
from rolls.text import plain_number

FORMAT = 2

_TOO_DEEP = gettext_noop("The file is nested too deeply to be a ruleset.")
# tomllib's time and memory grow with the square of a dotted key's length.
_ENDLESS_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}"""
)


class GivenRulesInput(FileInput):
    """Either `rules` or `file`."""

    most_bytes = 250_000

    rules: dict[str, Any] | None = Field(None, description="In the shape that a GET gives.")
    file: File | None = Field(None, description="A ruleset file, in TOML.")

    def read(self) -> Ruleset:
        if self.file and self.rules is not None:
            raise BadInput(_("Send either the rules or a file, not both."), "rules")
        try:
            if self.file:
                return read_file(self.file.read())
            if self.rules is not None:
                return _of_known_format(self.rules)
        except BadInput as fault:
            raise BadInput(fault.detail, "file" if self.file else "rules") from None
        raise BadInput(_("No rules came. Choose a ruleset file."), "file")


class ReplaceRulesInput(GivenRulesInput):
    version: Count | None = Field(None, description="From a preview. A stale one is a 409.")


class CampaignFromRulesInput(GivenRulesInput):
    name: NameText
    table_dice: bool = False
    rolls_per_player: Allowance = 1


def start_campaign(params: CampaignFromRulesInput) -> Seat:
    """Returns the GM's seat."""
    settings = NewCampaignInput(**params.model_dump(exclude=set(GivenRulesInput.model_fields)))
    return lifecycle.create_campaign(settings, rules=params.read())


def download(campaign: Campaign) -> TomlFile:
    return TomlFile(_("{name} rules", name=campaign.name), write_file(rules_of(campaign)))


def write_file(rules: Ruleset) -> str:
    data = rules.model_dump(exclude_none=True)
    # Without its defaults, a skill fits on one line.
    for part in ("skills", "tracks"):
        data[part] = [each.model_dump(exclude_defaults=True) for each in getattr(rules, part)]
    return tomli_w.dumps(data)


def read_file(data: bytes) -> Ruleset:
    content = _parsed(decode(data))
    if not content:
        raise BadInput(_("The file is empty."))
    return _of_known_format(content)


def _parsed(text: str) -> dict[str, Any]:
    if _ENDLESS_KEY.search(text):
        raise BadInput(_(_TOO_DEEP))
    try:
        # No rule takes a fraction, so 2.000 is two thousand.
        return tomllib.loads(text, parse_float=plain_number)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(_not_toml(text, error)) from None
    except ValueError:
        raise BadInput(_("The file holds a number that is far too large.")) from None
    except RecursionError:
        raise BadInput(_(_TOO_DEEP)) from None


def _not_toml(text: str, error: tomllib.TOMLDecodeError) -> str:
    """It quotes the line at fault, with what an editor would not show spelt out."""
    # Before Python 3.14, tomllib gives the place and the cause only in its English sentence.
    found = re.search(r"at line (\d+), column (\d+)\)$", str(error))
    number = int(found[1]) if found else text.rstrip().count("\n") + 1
    line = text.split("\n")[number - 1].rstrip("\r")[:80]
    shown = "".join(each if each.isprintable() else f"<U+{ord(each):04X}>" for each in line)
    if str(error).startswith(("Cannot", "Duplicate")):
        message = gettext_noop("Line {number} sets what the file has already set: {line}")
    elif found:
        message = gettext_noop("Line {number} is not valid TOML, at column {column}: {line}")
    else:
        message = gettext_noop(
            "The file ends on line {number} with a value, a quote or a bracket unfinished: {line}"
        )
    return _(message, number=number, column=found and found[2], line=shown)


def _of_known_format(content: dict[str, Any]) -> Ruleset:
    written = content.get("format", FORMAT)
    if isinstance(written, int) and written > FORMAT:
        raise BadInput(
            _(
                "These rules are in a newer format than this charforge reads, which is format "
                "{format}. Upgrade charforge to use them.",
                format=FORMAT,
            )
        )
    return read_ruleset(content)
