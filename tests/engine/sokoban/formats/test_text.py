import json

import pytest
from hypothesis import given, strategies as st

from engine.errors import FileError
from engine.sokoban import LevelError, load_collection, read_collection
from tests.engine.sokoban import oracle

BOARD = "#####\n#@$.#\n#####\n"


def test_every_form_of_file_gives_the_expected_levels(reference):
    folder = reference / "cases" / "formats"
    for name, expected in json.loads((folder / "expected.json").read_text(encoding="utf-8")).items():
        levels = load_collection(folder / name).levels
        found = [{"title": level.title, "rows": list(level.rows)} for level in levels]
        assert [{key: got[key] for key in expected[0]} for got in found] == expected, name


def test_the_whole_suite_is_playable(reference):
    for path in (reference / "levels" / "suite").iterdir():
        levels = load_collection(path).levels
        assert len(levels) == int(path.stem.rpartition("_")[2])
        assert [level.problems for level in levels if level.problems] == []


@given(
    oracle.small_levels(),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]),
    st.sampled_from(["", "    ", "\t", "> ", ">> > "]),
    st.sampled_from(" -_\xa0"),
)
def test_a_board_survives_the_ways_that_people_save_it(rows, ending, encoding, indent, floor):
    lines = ["; Café", *(row.replace(" ", floor) for row in rows)]
    data = ending.join(indent + line for line in lines).encode(encoding)
    (level,) = read_collection(data).levels
    assert (level.title, level.rows) == ("Café", rows)


@pytest.mark.parametrize(
    ("board", "problem"),
    [
        ("#####\n#@$x#\n#####", "line 2, column 4: 'x' is not a board symbol"),
        ("######\n#@$.@#\n######", "line 1: 2 players"),
        ("######\n#@$$.#\n######", "line 1: 2 boxes but 1 goal"),
        ("## ##\n#@$.#\n#####", "line 1: the wall is open at (0,2)"),
        (
            "5#|#@$.#|999999#",
            "line 1: cannot read the run lengths: it expands to more than 262,656 characters",
        ),
    ],
)
def test_a_broken_level_names_its_problem_and_spares_the_rest(board, problem):
    broken, whole = read_collection(f"{board}\n\n{BOARD}").levels
    assert (broken.problems, whole.problems) == ((problem,), ())


def test_notes_and_solutions_stay_with_their_level():
    text = f"Set: S\nAuthor: A\n\nOne\n\n{BOARD}Author: B\nTricky.\n\nSolution\nR\n\nTwo\n\n{BOARD}"
    collection = read_collection(text)
    found = [(level.title, level.author, level.notes, level.solutions) for level in collection.levels]
    assert (collection.title, found) == ("S", [("One", "B", "Tricky.", ("R",)), ("Two", "A", "", ())])


@pytest.mark.parametrize("text", [f"{BOARD}; A\n\n{BOARD}; B\n", f"; A\n\n{BOARD}; B\n\n{BOARD}"])
def test_comments_name_the_boards_before_or_after_them(text):
    assert [level.title for level in read_collection(text).levels] == ["A", "B"]


def test_a_cyrillic_title_in_the_old_windows_encoding():
    assert read_collection(f"; Бардак\n{BOARD}".encode("cp1251")).levels[0].title == "Бардак"


def test_a_source_without_levels_is_refused(tmp_path):
    with pytest.raises(LevelError, match="no Sokoban level"):
        read_collection("##########\nJust a heading\n")
    with pytest.raises(FileError, match=r"no such file.*microban"):
        load_collection("mikroban")
    with pytest.raises(FileError, match=r"no such file$"):
        load_collection(tmp_path / "absent.xsb")
