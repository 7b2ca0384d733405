"""Any list is rated by its language's frequency file, or by its own counts."""

import gzip
import json

import pytest

from engine.errors import PuzzleError
from engine.ruzzle import Board, find_words, frequency_file, load_lexicon, set_frequency_file

BOARD = Board(("hus", "årt", "mao"))
COUNTS = {"hus": 1234567, "år": 23456, "art": 950, "tur": 1, "rus": 1}
COMMON = {"hus", "år", "art"}


def table(row, head=""):
    rows = sorted(COUNTS.items())
    return head + "".join(
        row.format(w=word, n=count, at=at) + "\n" for at, (word, count) in enumerate(rows, 1)
    )


LAYOUTS = {
    "plain": table("{w} {n}"),
    "uniq": table("{n:8} {w}"),
    "numbered": table("{at}\t{w}\t{n}"),
    "grouped": table("{w} {n:,}"),
    "spaced": table("{w} {n:,}").replace(",", " "),
    "quoted": table('{w},"{n:,}"', "word,count\n"),
    "european": table("{w};{n:,}", "Mina ord\nord;antal\n").replace(",", "."),
    "decimal": table("{w};{n:.1f}").replace(".", ","),
    "scientific": table("{w},{n:.3E}"),
    "columns": table("{at},noun,{w},{n}", "score,pos,word,frequency\n"),
    "map": json.dumps(COUNTS),
    "records": json.dumps([{"word": word, "count": count} for word, count in COUNTS.items()], indent=1),
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLETUI_HOME", str(tmp_path / "home"))


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8-sig")
        return tmp_path / name

    return write


@pytest.fixture
def swedish(write):
    return write("swedish.txt", "art\nhur\nhus\nrus\ntur\når\n")


def common(source, **options):
    return {word.text for word in find_words(BOARD, load_lexicon(source, **options)) if word.common}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_counts_rate_their_own_list_and_any_other(layout, write, swedish):
    counted = write("sv_50k.txt", LAYOUTS[layout])
    assert (common(counted), common(swedish)) == (COMMON, set())
    assert set_frequency_file(counted) == "sv"
    assert common(swedish) == COMMON


@pytest.mark.parametrize(
    "text",
    ["art 3\nhus 7\ntur 6\n", "1 art\n2 hus\n3 tur\n", "word,score\nart,3\nhus,700\n", "art 5\nhus 5\n"],
)
def test_other_numbers_are_no_counts(text, write):
    assert not load_lexicon(write("swedish.txt", text)).rates_commonness


def test_the_ratings_follow_the_file_and_leave_the_words_alone(write, swedish):
    before = load_lexicon(swedish)
    set_frequency_file(file := write("mine.txt", "tur\nhus\n"), language="sv")
    assert (common(swedish), load_lexicon(swedish).fingerprint) == ({"tur", "hus"}, before.fingerprint)
    file.write_bytes(gzip.compress(b"rus 90\nhur 80\nhus 1\n"))
    assert common(swedish) == {"rus", "hur"}
    assert common(swedish, language="fi") == set()
    file.unlink()
    assert (common(swedish), "mine.txt" in load_lexicon(swedish).notices[-1]) == (set(), True)
    set_frequency_file(None, language="sv")
    assert load_lexicon(swedish).notices == before.notices


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", "art\nhus\ntur\n", "no word frequencies"),
        ("a.txt", "1 art\n2 hus\n3 tur\n", "no word frequencies"),
        ("a.csv", "word,count\n", "no word frequencies"),
        ("a.txt", "", "no word frequencies"),
        ("a.txt", "ich 900\nund 20\n", "another language"),
    ],
)
def test_an_unfit_file_changes_nothing(name, text, cause, write, swedish):
    set_frequency_file(good := write("sv.txt", LAYOUTS["plain"]))
    with pytest.raises(PuzzleError, match=cause):
        set_frequency_file(write(name, text), lexicon=load_lexicon(swedish))
    with pytest.raises(PuzzleError, match="Swedish, not German"):
        set_frequency_file(good, language="de")
    assert (frequency_file("sv"), frequency_file("de")) == (good, None)


@pytest.mark.parametrize("row", ["hur{}n/a", "hur{}12x", "hur{}", "hur"])
@pytest.mark.parametrize("gap", " \t,;")
def test_an_unreadable_count_is_told_of_but_no_heading_or_phrase(write, swedish, row, gap):
    text = table(f"{{w}}{gap}{{n}}", f"word{gap}count\n") + f"i går{gap}7\n{row.format(gap)}\n"
    notices = []
    set_frequency_file(write("sv.txt", text), language="sv", notices=notices)
    assert notices == ["No count could be read for 1 word, starting with “hur”."]
    assert f"sv.txt: {notices[0]}" in load_lexicon(swedish).notices and common(swedish) == COMMON
