import pytest

from rulepacks.errors import Refusal
from rulepacks.json_file import MOST_BYTES, load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_any_unicode_is_read(encoding):
    assert load('{"id": "Zoë"}'.encode(encoding)) == {"id": "Zoë"}


REFUSALS = {
    "The file is larger than 50 MB.": lambda: b" " * (MOST_BYTES + 1),
    "The file is empty.": lambda: b" \r\n",
    "The file is not UTF-8 text. Save it as JSON in UTF-8.": lambda: '{"id": "Zoë"}'.encode("cp1252"),
    "The file is not JSON: Unterminated string starting at line 2, column 7.": lambda: b'{\n"id": "Zo',
    "The file is nested too deeply, or holds a number that is too long.": lambda: b"9" * 5000,
}


@pytest.mark.parametrize("said", REFUSALS)
def test_refusal_says_what_is_wrong(said):
    with pytest.raises(Refusal) as raised:
        load(REFUSALS[said]())
    assert str(raised.value) == said
