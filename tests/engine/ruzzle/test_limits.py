import gzip
import json
from array import array
from dataclasses import replace

import pytest

from engine.errors import LimitError
from engine.ruzzle import (
    Board,
    BoardError,
    JournalError,
    Prover,
    WordListError,
    load_lexicon,
    parse_board,
    score_boards,
)
from engine.ruzzle.proof.journal_format import checksum, seal_of, write_line
from engine.ruzzle.words import cache, lexicon
from engine.ruzzle.words.formats import listfile
from tests.engine.ruzzle import oracle


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLETUI_HOME", str(tmp_path / "home"))
    return tmp_path / "list"


@pytest.mark.parametrize("separator", ["\n", "\r", " ", ","])
def test_entries_are_counted_in_any_layout(path, separator, monkeypatch):
    monkeypatch.setattr(listfile, "MAX_ENTRIES", 3)
    path.write_text(separator.join(["ate", "eat", "tea"]))
    assert len(load_lexicon(path)) == 3
    path.write_text(separator.join(["ate", "eat", "tea", "eta"]))
    with pytest.raises(LimitError, match="3 entries"):
        load_lexicon(path)


def test_gzip_is_measured_unpacked(path):
    path.write_bytes(gzip.compress(b"a" * (1 << 20)) * 4096)
    with pytest.raises(LimitError, match="128 MB"):
        load_lexicon(path)


def test_prefixes_are_counted(path, monkeypatch):
    monkeypatch.setattr(lexicon, "MAX_PREFIXES", 4)
    path.write_text("tea\nten\n")
    assert len(load_lexicon(path)) == 2
    path.write_text("tea\nten\nted\n")
    with pytest.raises(LimitError, match="4 different prefixes"):
        load_lexicon(path)


def test_a_pile_of_accents_is_skipped_or_refused(path):
    pile = "a" + "\u0301\u0316" * 200_000
    path.write_text(f"tea\n{pile}\n", encoding="utf-8")
    assert load_lexicon(path).skipped == 1
    with pytest.raises(BoardError, match="10,000 characters"):
        parse_board(pile)


def test_the_longest_word_fills_the_largest_board():
    rows = ("abcdefgh", "ijklmnop", "qrstuvwx", "yzacegik", "moqsuwyb", "dfhjlnpr", "tvxzadgj", "mpsvybeh")
    snake = "".join(row[:: -1 if number % 2 else 1] for number, row in enumerate(rows))
    assert score_boards([Board(rows)], oracle.lexicon_of([snake])) == [1]
    with pytest.raises(WordListError, match="damaged"):
        oracle.lexicon_of([snake + "a"])


def test_no_link_of_a_trie_may_point_elsewhere():
    sound = oracle.lexicon_of(["tea", "ten", "at"])
    for place in range(len(sound.links) // 4):
        for change in (1 << 4, 1 << 31):
            numbers = array("I", sound.links)
            numbers[place] ^= change
            with pytest.raises(WordListError, match="damaged"):
                replace(sound, links=numbers.tobytes())


@pytest.mark.parametrize(
    "alter",
    [
        lambda body: body[:-1],
        lambda body: body[:-20] + b"\xff" * 20,
        lambda body: body.replace(b'"aet"', b'"ae"'),
        lambda body: body.replace(b'"aet"', b"7"),
        lambda body: body.replace(b'"en"', b'"xx"'),
        lambda body: body.replace(b"skipped", b"skip"),
        lambda body: b"[" * 100_000 + body,
        lambda _: b"[1, 2]\n",
    ],
)
def test_an_altered_cache_with_a_true_checksum_is_rebuilt(path, alter):
    path.write_text("tea\neat\n")
    load_lexicon(path)
    (kept,) = path.parent.rglob("*.v*")
    whole = kept.read_bytes()
    body = alter(whole[4:])
    kept.write_bytes(cache._checksum(kept, body) + body)
    assert "tea" in load_lexicon(path)
    assert kept.read_bytes() == whole


@pytest.mark.parametrize(
    ("line", "change"),
    [
        (0, {"buckets": [["aet"]] * 70}),
        (0, {"buckets": [["ae"]] * 4}),
        (0, {"buckets": [["aet", ""]] * 4}),
        (0, {"buckets": [["ae", "t"], *[["aet"]] * 3]}),
        (0, {"buckets": None}),
        (0, {"format": "1"}),
        (0, {"question": []}),
        (1, {"value": 10**30}),
        (1, {"value": 3}),
        (1, {"value": "2"}),
        (1, {"boards": ["tea/tea"]}),
        (1, {"boards": ["1"]}),
        (1, {"class": 0.5}),
    ],
)
def test_an_altered_journal_with_true_checksums_is_refused(path, line, change):
    question = {"lexicon": oracle.lexicon_of(["tea", "eat"]), "size": (2, 2), "journal": path}
    Prover(**question).run()
    records = [json.loads(text.partition(b" ")[2]) for text in path.read_bytes().split(b"\n")]
    records[line] |= change
    lines = [write_line(record, seal_of(records[0])) for record in records[1:]]
    path.write_bytes(b"\n".join([write_line(records[0], checksum), *lines]))
    with pytest.raises(JournalError, match="altered"):
        Prover(**question).run()
    assert Prover(**question, fresh=True).run().value == 2
