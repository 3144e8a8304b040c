"""The CSV files, opened in LibreOffice with each separator that a locale or a reader may choose."""

import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from charforge.characters import inputs
from charforge.characters.services import by_hand, gear
from charforge.importexport.files import spreadsheets
from tests.cast import fresh
from tests.live import PATIENCE_SECONDS, needs

SOFFICE = shutil.which("soffice")
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
TEXTS = ("=1+1", "Rope;=1+1;x", "Rope; =1+1;x", 'Rope;"=1+1";x', 'a";=1+1;"b', "a,=1+1,b", "a;=2")


def opened(folder, separators):
    """The cells of each file in the folder, by its name."""
    codes = "/".join(str(ord(each)) for each in separators)
    # Quotes, UTF-8, from row 1, in US English; trim spaces, and evaluate formulas.
    options = f"{codes},34,76,1,,1033,false,false,false,false,true,0,true"
    files = sorted(folder.glob("*.csv"))
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    convert = ("--headless", f"--infilter=CSV:{options}", "--convert-to", "fods")
    subprocess.run(
        [SOFFICE, profile, *convert, *files], cwd=folder, check=True, timeout=PATIENCE_SECONDS
    )
    return {
        file.stem: list(ElementTree.parse(file.with_suffix(".fods")).iter(f"{TABLE}table-cell"))
        for file in files
    }


@pytest.mark.parametrize("separators", [",", ";", "\t", ",;\t"])
def test_libreoffice_finds_no_formula_in_an_export(table, tmp_path, separators):
    needs(SOFFICE, "LibreOffice is not installed.")
    for text in TEXTS:
        table.roll(table.join(text), text)
        gear.add_item(table.gm, table.ilse, inputs.AddItemInput(name=text))
        by_hand.adjust(table.gm, table.ilse, inputs.AdjustInput(field="gold", by=1, reason=text))
    # Nobody can type these, but a database can hold them.
    table.gm.campaign.seats.filter(name="Mara").update(name="a\t=1+1\tb\n=1+1\nc")
    gm = fresh(table.gm)
    for name, content in {
        "roster": spreadsheets.roster(gm).content,
        "log": spreadsheets.campaign_log(gm).content,
        "character": spreadsheets.character_log(gm, table.ilse).content,
        "unguarded": f"Rope{separators[0]}=1+1\r\n".encode(),
    }.items():
        (tmp_path / f"{name}.csv").write_bytes(content)

    cells = opened(tmp_path, separators)

    with_formulas = [
        name for name in cells if any(f"{TABLE}formula" in cell.attrib for cell in cells[name])
    ]
    assert with_formulas == ["unguarded"]
    assert all(any("Rope" in "".join(cell.itertext()) for cell in each) for each in cells.values())
