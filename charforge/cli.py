"""The `charforge` command, which is also `manage.py`."""

import os
import sys

from django.core.management import execute_from_command_line

USAGE = """\
charforge serve [--port 8000] [--workers N] [--lan]   run the server
charforge demo                                        make a campaign to look around in
charforge verify                                      replay every log against its sheet
charforge gm-link CAMPAIGN                            a new personal link for a GM

Add --help to a command for more."""


def main() -> None:
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(USAGE)
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = "charforge.settings"
    execute_from_command_line()
