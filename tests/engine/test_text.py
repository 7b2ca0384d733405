import pytest

from engine.ruzzle import load_lexicon
from engine.sokoban import read_collection
from engine.text import NotTextError, decode

LEVEL = "#####\n#@$.#\n#####\nTitle: Комната\n\n"
CTRL_Z = b"\x1a"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le"])
@pytest.mark.parametrize("end", ["", "\x1a", "\x1a" * 127, "\0" * 511], ids=["none", "dos", "cpm", "block"])
def test_what_pads_the_end_of_a_file_is_not_its_text(encoding, end):
    assert decode((LEVEL * 9 + end).encode(encoding)) == LEVEL * 9


def test_short_dos_files_can_be_joined(tmp_path):
    level = LEVEL.encode()
    assert read_collection((level + CTRL_Z) * 2).levels == read_collection(level * 2).levels
    (words := tmp_path / "words.txt").write_bytes(b"cat\r\n" + CTRL_Z + b"dog\r\n" + CTRL_Z)
    assert load_lexicon(words).word_lines().split() == ["cat", "dog"]


def test_a_file_of_zeros_is_not_text():
    with pytest.raises(NotTextError):
        decode(bytes(4096))
