"""Stored logs hold phrases' keys and values, so each that was released must go on reading."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from rolls.phrases import PHRASES, render, require_wording

LISTS = sorted(Path(__file__).parent.glob("*/phrases.json"))
AFTER_SETUP = """
import django
from rolls.phrases import PHRASES
django.setup()
print(*PHRASES)
"""


@pytest.mark.parametrize("released", LISTS, ids=lambda file: file.parent.name)
def test_every_released_key_still_reads_with_the_values_that_it_had(released):
    samples = json.loads(released.read_text())
    assert len(samples) > 200

    for key, values in samples.items():
        require_wording({"key": key, "values": values})
        assert render({"key": key, "values": values})


def test_a_process_that_loads_no_view_knows_every_phrase(tmp_path, monkeypatch, client, db):
    client.get("/")
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "charforge.settings")
    monkeypatch.setenv("CHARFORGE_DATA_DIR", str(tmp_path))

    known = subprocess.check_output(
        [sys.executable, "-c", AFTER_SETUP], cwd=Path(__file__).parents[2], text=True
    )

    assert set(known.split()) == set(PHRASES)
