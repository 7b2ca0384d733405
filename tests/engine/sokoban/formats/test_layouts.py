"""Files as people keep them: where titles stand, what surrounds a board, and encodings."""

import pytest

from engine.errors import FileError
from engine.sokoban import LevelError, load_collection, read_collection

ROWS = ("#####", "#@$.#", "#####")
BOARD = "\n".join(ROWS) + "\n"
NAMES = ["Porch", "Shed", "Attic"]


def laid_out(each, head="", foot="", names=NAMES):
    parts = (each.format(B=BOARD, T=name, N=number) for number, name in enumerate(names, 1))
    return read_collection(head + "".join(parts) + foot)


def titles(collection):
    return [level.title for level in collection.levels]


HEADS = [
    "",
    "; Yard Work\n\n; Copyright: Ann\n;\n; Three rooms for a\n; rainy day.\n\n",
    "Collection: Yard\nAuthor: Ann\n\n",
    "Title: Yard\n\nThree rooms for\na rainy day.\n\n",
]
LAYOUTS = [
    "{B}; {T}\n\n",
    "{B};{T}\nAuthor: Bo\n\n",
    "{B}; {T}\n; An easy one.\n\n",
    "{B}{T}\n\n",
    "{B}\n; {T}\n\n",
    "{B}\n{T}\n\n\n",
    "{B}; {T}\nSolution\nR\n\n",
    "{B}Title: {T}\n\n",
    "{B}\nTitle: {T}\n\n",
    "; {N}\n{B}Title: {T}\n\n",
    "Title: {T}\n\n{B}\n",
    "Title: {T}\n{B}\n",
    "Title: {T}\n{B}",
    "Title: {T}\nAuthor: Bo\n\n{B}\n",
    "Author: Bo\nTitle: {T}\n\n{B}\n",
    "; Title: {T}\n\n{B}Easy.\n\nSolution\nR\n\n",
    "Title: {T}\n\nAuthor: Bo\n\n{B}\n",
    "; {T}\n{B}",
    "; {T}\n\n{B}\n",
    "; {T}\n{B}; Easy\n\n",
    "{T}\n\n{B}Easy\n\n",
    "{T}\n{B}\n",
    ";{T}\n;AUTHOR Bo\n{B}",
    "; {T}\n; by Bo Example\n{B}\n",
    "{T}\nAuthor: Bo\n{B}\n",
    "*********\n{T}\n*********\n{B}\n",
    "*****\n{T}\n*****\n{B}",
    "#########\n{T}\n#########\n{B}\n",
    "{T}\n*********\n{B}\n",
    "{T}\n=====\n{B}\n",
    "###########\n# {T} #\n###########\n\n{B}\n",
    "{T}\n{B}**********\n\n",
]


@pytest.mark.parametrize("each", LAYOUTS)
def test_titles_are_found_from_the_pattern_of_the_file(each):
    for head in HEADS:
        collection = laid_out(each, head)
        assert (titles(collection), collection.notices) == (NAMES, ()), head
        assert {level.rows for level in collection.levels} == {ROWS}
        if "Bo" in each:
            assert {level.author[:2] for level in collection.levels} == {"Bo"}, head


@pytest.mark.parametrize(
    ("each", "head", "foot"),
    [
        (";Level {N}\n;an easy one\n{B}", "", ""),
        ("; Level {N}\n\n{B}", "", "; The end\n"),
        ("{B}; Level {N}\n", "; Yard Work\n", ""),
        ("{B}\n; Level {N}\n\n", "; Yard Work\n\n", ""),
        ("; Level {N}\n\n{B}\n", "; Yard Work\n\n", "; The end\n"),
    ],
)
def test_numbered_titles_settle_a_doubt(each, head, foot):
    collection = laid_out(each, head, foot)
    assert (titles(collection), collection.notices) == (["Level 1", "Level 2", "Level 3"], ())


@pytest.mark.parametrize(
    ("each", "head", "foot", "side"),
    [("{B}; {T}\n\n", "; Yard Work\n\n", "", "above"), ("; {T}\n\n{B}\n", "", "; Bye\n", "below")],
)
def test_a_doubt_is_told(each, head, foot, side):
    collection = laid_out(each, head, foot)
    assert titles(collection) == NAMES
    assert f"given to the board {side} it" in collection.notices[0]


@pytest.mark.parametrize("names", [["Lulu", "Dull", "D"], ["L1", "R 2", "3"], ["A", "L", "U"]])
def test_a_title_may_have_the_letters_of_moves(names):
    assert titles(laid_out("{T}\n\n{B}\n", names=names)) == names


@pytest.mark.parametrize("gap", [["-"], ["-----"], ["_____", "_____"], ["5-"], ["-", "2_3-"]])
def test_empty_rows_do_not_cut_a_board(gap):
    steam = ["# # #", " # #"]
    for rows in ([*steam, *gap, *ROWS], [*ROWS, *gap, *steam, "###"]):
        first, second = read_collection("\n".join(["One", "", *rows, "", "Two", "", BOARD])).levels
        assert first.rows == tuple("" if row in gap else row for row in rows)
        assert (first.title, first.problems, second.title) == ("One", (), "Two")


def test_a_rule_between_two_boards_parts_them():
    assert [level.rows for level in read_collection(f"{BOARD}-----\n{BOARD}").levels] == [ROWS, ROWS]


def test_a_drawing_is_a_note_and_an_empty_room_is_a_broken_level():
    drawing = "#  #  ###\n####   #\n#  #  ###"
    for text in (f"{drawing}\n\nOne\n\n{BOARD}", f"One\n\n{drawing}\n\n{BOARD}", f"One\n{BOARD}\n{drawing}"):
        collection = read_collection(text)
        assert titles(collection) == ["One"]
        assert drawing in collection.notes + collection.levels[0].notes
        assert "1 drawing" in collection.notices[0]
    assert "no player" in read_collection(f"#####\n#   #\n#####\n\n{BOARD}").levels[0].problems[1]


@pytest.mark.parametrize("line", [";; {}", ";{}", "// {}", "  % {}", '    "{}",'])
def test_a_board_in_a_programs_source(line):
    text = "\n".join([*map(line.format, ROWS), "", "(define (problem porch)", "  (:domain sokoban))"])
    assert [level.rows for level in read_collection(text).levels] == [ROWS]


@pytest.mark.parametrize("wall", "XW█%1")
def test_other_walls_are_named(wall):
    with pytest.raises(LevelError, match=f"line 3: the walls seem to be {wall};"):
        read_collection("Maze: 1\n\n" + BOARD.replace("#", wall))


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("小仓库", "gbk"), ("倉庫番", "shift_jis"), ("Łódź", "cp1250"), ("Склад", "koi8-r")],
)
def test_an_encoding_can_be_named(title, encoding):
    data = f"{BOARD}Title: {title}\n".encode(encoding)
    named = read_collection(data, encoding=encoding)
    assert (titles(named), named.notices) == ([title], ())


@pytest.mark.parametrize(
    ("encoding", "cause"), [("utf-8", "line 4 is not in"), ("nope", "not a text"), ("hex", "not a text")]
)
def test_a_wrong_encoding_is_refused(encoding, cause):
    with pytest.raises(FileError, match=cause):
        read_collection(BOARD.encode() + b"\xff", encoding=encoding)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("title-after-header.txt", [("Porch", 5), ("Shed", 4), ("Attic", 5)]),
        ("title-key-before.txt", [("Porch", 5), ("Shed", 4), ("Attic", 5)]),
        ("meta-line-title.def", [("LEVEL 1", 5), ("LEVEL 2", 4)]),
        ("star-banner.txt", [("Porch", 5)]),
        ("decoration.sok", [("Teacup", 9), ("Saucer", 3)]),
        ("empty-rows.sok", [("One", 6), ("Two", 8), ("Three", 7)]),
        ("commented-board.pddl", [("", 5)]),
        ("snap-notes.sok", [("One", 3), ("Two", 3)]),
    ],
)
def test_files_from_the_field(reference, name, expected):
    collection = load_collection(reference / "cases" / "field" / name)
    assert [(level.title, level.height) for level in collection.levels] == expected
    assert not collection.notices
    assert not any(level.problems for level in collection.levels)
