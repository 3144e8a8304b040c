"""A file is read as a stream, however it is laid out, and junk no further than it must be."""

import json

import pytest

from charforge.importexport.campaign_files import read_campaign
from charforge.importexport.character_files import read_character
from charforge.importexport.files import reading
from rolls.errors import BadInput
from tests.importexport.files.played import (
    as_upload,
    but_for_ids,
    character_file,
    exported,
    imported,
    peak_memory,
)

START = b'{"format": "charforge-campaign", "version": 2, '


@pytest.fixture
def file(table):
    table.roll(table.teammate, "Żaneta 🎲")
    table.undo(table.check("climbing", 1))
    return exported(table.gm)


def test_the_order_of_keys_the_spacing_and_a_byte_order_mark_change_nothing(file):
    typed = json.dumps(file, indent="\t", ensure_ascii=False).replace("\n", "\r\n")
    layouts = [
        json.dumps(file, sort_keys=True).encode(),
        json.dumps(dict(reversed(file.items()))).encode(),
        typed.encode("utf-8-sig"),
        typed.encode("utf-16"),
    ]

    for layout in layouts:
        again = json.dumps(exported(imported(layout)), sort_keys=True)
        expected = json.dumps(file, sort_keys=True)
        assert but_for_ids(json.loads(again)) == but_for_ids(json.loads(expected))


def test_a_file_with_sorted_keys_is_told_where_it_goes(table, file):
    character = character_file(table.owner, table.ilse)

    with pytest.raises(BadInput, match="holds one character"):
        read_campaign(as_upload(json.dumps(character, sort_keys=True).encode()))
    with pytest.raises(BadInput, match="holds a whole campaign"):
        read_character(as_upload(json.dumps(file, sort_keys=True).encode()))


@pytest.mark.parametrize(
    ("start", "filling", "said", "most_read"),
    [
        (b"[", b"[],", "not a file that charforge exported", 20_000),
        (b'{"junk": [', b"[],", "not a file that charforge exported", 20_000),
        (START + b'"junk": [', b"[],", "junk is no part", 20_000),
        (START + b'"entries": [', b"[],", "entries[0] must be an object", 20_000),
        (START + b'"entries": [', b"{},", "entries[0].id is missing", 20_000),
        (START + b'"rules": [', b"[],", "rules must be an object", 20_000),
        (START + b'"entries": [{"rolls": ', b"[", "entries[0] is nested too deeply", 20_000),
        (START + b'"entries": [{"rolls": [', b"[],", "entries[0] is far too large", 500_000),
        (START + b'"entries": [{"summary": "', b"x", "entries[0] is far too large", 2_600_000),
        (START + b'"entries": [', b" ", "entries[0] is far too large", 2_600_000),
    ],
)
def test_junk_is_refused_with_most_of_it_unread(start, filling, said, most_read):
    upload = as_upload(start + filling * (10_000_000 // len(filling)))

    with pytest.raises(BadInput) as refusal:
        read_campaign(upload)

    assert said in refusal.value.detail
    assert upload.file.tell() < most_read


@pytest.mark.parametrize("record", [{"name": "ab " * 100_000}, dict.fromkeys(range(3_000))])
def test_a_record_that_would_be_costly_to_check_is_not_checked(file, record):
    with pytest.raises(BadInput, match="campaign is far too large"):
        read_campaign(as_upload(file | {"campaign": record}))


def test_faults_within_a_records_bounds_cost_little_to_find(file):
    words = {"key": "lines", "values": {"items": ["ab " * 60_000] * 8}}
    for edit in (
        {"rules": file["rules"] | {"skills": [{}] * 25_000}},
        {"entries": [file["entries"][0] | {"reason": words}]},
    ):
        upload = as_upload(file | edit)
        with peak_memory() as peak, pytest.raises(BadInput):
            read_campaign(upload)
        assert peak() < 10_000_000


@pytest.mark.parametrize(
    "data",
    [b"", b"\xff\xfe\xfd", b"\xff", b"[" * 100_000, b"9" * 5000, b"[]", b'"\\udc00"', b"{}"],
    ids=range(8),
)
def test_bytes_that_are_no_file_of_ours_are_refused(data):
    with pytest.raises(BadInput):
        read_campaign(as_upload(data))


def test_a_slip_far_into_a_file_is_placed_and_so_is_a_cut_or_a_second_file(file):
    lines = json.dumps(file, indent=1).splitlines()
    slipped = [*lines[:-3], "  ;" + lines[-3], *lines[-2:]]

    for broken, place in (
        (slipped, f"line {len(lines) - 2}, column 3"),
        (lines[:-1], f"line {len(lines) - 1}, column 3"),
        (lines * 2, f"line {len(lines) + 1}, column 1"),
    ):
        with pytest.raises(BadInput, match=place):
            read_campaign(as_upload("\n".join(broken).encode()))


def test_a_part_that_is_there_twice_is_refused(file):
    twice = json.dumps(file).removesuffix("}") + ', "entries": []}'

    with pytest.raises(BadInput, match="entries is there twice"):
        read_campaign(as_upload(twice.encode()))


def test_one_record_past_a_limit_is_refused_unless_the_host_asks(file, monkeypatch):
    monkeypatch.setitem(reading.MOST, "entries", 4)
    assert len(read_campaign(as_upload(file))["entries"]) == 4
    monkeypatch.setitem(reading.MOST, "entries", 3)

    with pytest.raises(BadInput, match="more entries than the most, which is 3"):
        read_campaign(as_upload(file))
    assert len(read_campaign(as_upload(file), any_size=True)["entries"]) == 4
