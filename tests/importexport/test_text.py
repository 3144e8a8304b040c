import pytest

from charforge.importexport.text import decode
from rolls.errors import BadInput


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["", "é", "bÉe€", "Zoë’s “x” – y", "ÉÉÉÉ,ññ", "a,b\n" * 3000 + "Épée"], ids=len
)
def test_short_and_long_files_read_back_as_they_were_saved(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\x81\x8d\x90"])
def test_a_binary_file_is_refused(data):
    with pytest.raises(BadInput, match="not text"):
        decode(data)
