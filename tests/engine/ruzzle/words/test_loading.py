import gzip

import pytest

from engine.errors import PuzzleError
from engine.ruzzle import deal_board, load_lexicon
from engine.ruzzle.words import loading

WORDS = ["at", "cafe", "tea"]
CLEAN = b"at\ncafe\ntea\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLETUI_HOME", str(tmp_path / "home"))

    def load_bytes(data):
        (tmp_path / "list.txt").write_bytes(data)
        return load_lexicon(tmp_path / "list.txt")

    return load_bytes


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbfTEA\r\nCAFE\r\n\r\nAT\r\nTEA",
        b"At\nCafe\nTea\n",
        "at\ncafé\ntea".encode("utf-16"),
        "at\ncafé\ntea".encode("latin-1"),
        gzip.compress(CLEAN, mtime=0),
        b"# mine\nat, cafe, tea\n",
        b"at 12\ncafe\ta place, to eat\ntea,7\n",
        b"at\ncafe\ntea\nParis\nit's\nx-ray\n",
    ],
)
def test_lists_as_people_save_them(load, data):
    lexicon = load(data)
    assert len(lexicon) == 3
    assert all(word in lexicon for word in WORDS)
    assert "te" not in lexicon


def test_skipped_entries_are_counted(load):
    assert load(CLEAN + b"Paris\nit's\nx-ray\n").skipped == 3


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"", "no playable words"),
        (b"\x7fELF\0\1\0\0\0x", "not a text file"),
        (gzip.compress(CLEAN, mtime=0)[:-6], "gzip"),
    ],
)
def test_unusable_files(load, data, fault):
    with pytest.raises(PuzzleError, match=f"list.txt.*{fault}"):
        load(data)


def test_a_second_load_reads_the_cache_and_an_edit_does_not(load, monkeypatch):
    load(CLEAN)
    assert "tee" in load(CLEAN.replace(b"tea", b"tee"))
    monkeypatch.setattr(loading, "build_lexicon", None)
    assert "tea" in load(CLEAN)


@pytest.mark.parametrize("damage", [lambda _: b"", lambda data: data[:-3], lambda data: data[:-1] + b"\x77"])
def test_a_damaged_cache_is_rebuilt(load, damage, tmp_path):
    load(CLEAN)
    (path,) = (tmp_path / "home").rglob("*.v*")
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert "cafe" in load(CLEAN)
    assert path.read_bytes() == whole


def test_a_cache_that_cannot_be_written_is_no_error(load, tmp_path):
    (tmp_path / "home").write_text("a file where the folder should be")
    assert len(load(CLEAN)) == 3


def test_dealing_follows_the_list_and_the_seed(load):
    lexicon = load(b"aaaaaaaaab\n")
    board = deal_board(lexicon, size=(8, 7), seed=1)
    assert board == deal_board(lexicon, size=(8, 7), seed=1) != deal_board(lexicon, size=(8, 7), seed=2)
    assert board.size == (8, 7)
    assert board.letters.count("a") > 40
