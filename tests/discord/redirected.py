"""`python redirected.py serve`, with the stand-in on STAND_IN_PORT in Discord's place."""

import http.client
import os
import sys
from pathlib import Path


def to_stand_in(host, timeout):
    assert host == "discord.com"
    return http.client.HTTPConnection("127.0.0.1", int(os.environ["STAND_IN_PORT"]), timeout)


# Before the client imports it, and also in any process that the server spawns.
http.client.HTTPSConnection = to_stand_in
sys.path[0] = str(Path(__file__).parents[2])

if __name__ == "__main__":
    from charforge.cli import manage

    manage()
