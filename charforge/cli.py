"""The `charforge` command. It differs from `manage.py` only in its shorter help."""

import io
import os
import sys

from django.core.management import execute_from_command_line

USAGE = """\
charforge serve [--port 8000] [--workers N] [--lan]   run the server
charforge demo                                        make a campaign to look around in
charforge verify                                      replay every log against its sheet
charforge campaigns [--by size]                       list them, with size and last play
charforge delete-campaign ID [--for-good]             delete one, after asking for its name
charforge gm-link CAMPAIGN                            a new personal link for a GM
charforge export CAMPAIGN FILE                        write a campaign to a JSON file
charforge import FILE                                 import one of any size
charforge backup FILE                                 copy the database, even while serving
charforge restore FILE                                put a backup in the database's place

Add --help to a command for more."""

# Django names a command after its module, which can have no hyphen.
_MODULES = {"gm-link": "gm_link", "delete-campaign": "delete_campaign"}


def main() -> None:
    if sys.argv[1:] in ([], ["-h"], ["--help"], ["help"]):
        print(USAGE)
    else:
        manage()


def manage() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names come in any script, and a pipe on Windows takes few of them.
        sys.stdout.reconfigure(errors="backslashreplace")
    os.environ["DJANGO_SETTINGS_MODULE"] = "charforge.settings"
    program, command, *options = sys.argv if sys.argv[1:] else [*sys.argv, "help"]
    try:
        execute_from_command_line([program, _MODULES.get(command, command), *options])
    except KeyboardInterrupt:
        sys.exit("Stopped.")
