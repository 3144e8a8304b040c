"""The listener's connection to PostgreSQL."""

import os
import socket

import pytest
from django.db import connection

from charforge.core.locks import is_sqlite


def test_a_connection_that_only_listens_finds_out_within_a_minute_that_it_is_cut(db):
    if is_sqlite() or not hasattr(socket, "TCP_KEEPIDLE"):
        pytest.skip("It needs PostgreSQL, and a system that tells when it probes.")
    connection.ensure_connection()
    with socket.socket(fileno=os.dup(connection.connection.fileno())) as line:
        if line.family == socket.AF_UNIX:
            pytest.skip("No network lies between.")
        options = (socket.TCP_KEEPIDLE, socket.TCP_KEEPINTVL, socket.TCP_KEEPCNT)
        idle, interval, probes = (line.getsockopt(socket.IPPROTO_TCP, x) for x in options)

        assert line.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
        assert idle + interval * probes <= 60
