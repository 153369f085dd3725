import codecs

import pytest

from upcard import UnreadableError
from upcard.text.reading import decoded_text, read_text

WESTERN = ["", "a", "é", "£5", "×", "5–8,H", "title = “Café €”", "x\x1a", "# coding: koi8-r\né"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("text", WESTERN)
def test_even_a_short_file_is_decoded(text, encoding):
    assert decoded_text(text.encode(encoding), "f") == text


@pytest.mark.parametrize("text", ["a", "♠", "12,4,≤−1", "title = 'ラスベガス'"])
def test_unicode_in_each_of_its_forms(text):
    saved = [text.encode(), text.encode("utf-16"), codecs.BOM_UTF16_BE + text.encode("utf-16-be")]
    assert {decoded_text(data, "f") for data in saved} == {text}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_last_character_of_a_long_file_counts(encoding):
    text = "decks = 2\n" * 90_000 + "# “é”"
    assert decoded_text(text.encode(encoding), "f") == text


def test_a_byte_of_no_encoding_loses_nothing_around_it(capsys, caplog):
    assert decoded_text(b"# \x81\ndecks = 2", "f").endswith("\ndecks = 2")
    assert (capsys.readouterr().err, caplog.text) == ("", "")


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"\x89PNG\0\0", "not a text file"), (b"#" * 1_000_001, "1 MB")],
    ids=["picture", "huge"],
)
def test_other_files_are_refused(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        decoded_text(data, "f")


def test_a_folder_is_called_one(tmp_path):
    with pytest.raises(UnreadableError, match="it is a folder"):
        read_text(tmp_path)
