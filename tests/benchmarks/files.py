"""Times a campaign's import, export and verify: `python -m tests.benchmarks.files 5000 50000`."""

import io
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import django


def lengthened(file, count):
    """The demo, and then checks with a change of gold for every fourth entry."""
    log = file["entries"]
    check = next(entry for entry in log if entry["kind"] == "check")
    [owner] = [each for each in file["characters"] if each["id"] == check["character"]]
    check = check | {"adventure": file["campaign"]["adventure"], "changes": [], "answers": None}
    for number in range(len(log), count):
        log.append(check | {"id": f"{number:016}"})
        if number % 4 == 0:
            was, owner["gold"] = owner["gold"], owner["gold"] + 1
            change = {"field": "gold", "name": "Gold", "before": was, "after": was + 1}
            log[-1] |= {"kind": "adjustment", "rolls": [], "detail": {}, "changes": [change]}
    return file


def step(name, path, count):
    """Each runs in a process of its own, so that its peak memory is its own."""
    django.setup()
    from django.core.management import call_command

    from charforge.campaigns.models import Campaign
    from charforge.importexport import campaign_files
    from charforge.importexport.files.reading import parse

    started, more = time.process_time(), ""
    if name == "make":
        call_command("demo", stdout=io.StringIO())
        file = json.loads(campaign_files.campaign_file(Campaign.objects.get()).content)
        path.write_text(json.dumps(lengthened(file, count), separators=(",", ":")))
        print(f"{count:,} entries, {path.stat().st_size / 1e6:.1f} MB")
        return
    if name == "import":
        # Held to the end, as a request holds its upload.
        upload = path.read_bytes()
        ready = campaign_files.read_campaign(parse(upload), any_size=True)
        checked = time.process_time()
        campaign_files.store_campaign(ready)
        more = f", of which {time.process_time() - checked:.2f} s with the write lock"
    elif name == "export":
        campaign_files.campaign_file(Campaign.objects.last())
    else:
        call_command("verify", stdout=io.StringIO())
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(
        f"  {name}: {peak:.0f} MB at the peak, {time.process_time() - started:.2f} s of CPU{more}"
    )


def measure(count):
    with tempfile.TemporaryDirectory() as folder:
        own = {"CHARFORGE_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "charforge.settings"}
        for name in ("make", "import", "export", "verify"):
            command = [sys.executable, "-m", __spec__.name, name, f"{folder}/file.json", count]
            subprocess.run(command, env=os.environ | own | {"DATABASE_URL": ""}, check=True)


if __name__ == "__main__":
    if sys.argv[1].isdecimal():
        for each in sys.argv[1:]:
            measure(each)
    else:
        step(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]))
