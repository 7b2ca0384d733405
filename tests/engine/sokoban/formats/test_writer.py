from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import example, given, strategies as st

from engine.sokoban import Collection, Level, Snapshot, load_collection, read_collection, write_collection
from engine.text import decode
from tests.engine.sokoban.samples import as_solutions

ROWS = ("#####", "#@$.#", "#####")
AWKWARD = ["#####", "#@$.#", "42", "; x", ":: hidden", "> quoted", "Solution", "lurdlurdlurd", "Title: x"]
AWKWARD += ["Comment-End:", "Comment:", "Author: me", "---", "3#", "```", "Größe  [b]", "a | b"]
AWKWARD += [
    "dull",
    "R",
    "*",
    "[]",
    ";",
    "Solution: R",
    "Part 1: Start",
    "Comment_End:",
    "by Ann",
    "# # #",
    "Set: s",
]
titles = st.sampled_from(["", *AWKWARD]) | st.text("ab#$:;1 ", max_size=8).map(str.strip)
notes = st.lists(st.sampled_from(["", "  indented", *AWKWARD]), max_size=4).map("\n".join)
snapshots = st.builds(
    lambda moves, current, title, notes: Snapshot(
        moves, title=title, notes=notes, current=current if current is None else min(current, len(moves))
    ),
    st.sampled_from(["R", "l", "dull", "Rl", "[]", "[r]L", "lurdlurdlurd"]),
    st.none() | st.integers(0, 4),
    titles,
    notes,
)
levels = st.builds(
    Level,
    st.just(ROWS),
    title=titles,
    author=titles,
    notes=notes,
    snapshots=st.lists(snapshots | st.sampled_from(as_solutions("R", "2(lr)R")), max_size=5),
)


def facts(collection):
    return [
        (
            (level.rows, level.title, level.author, level.notes.strip("\n"), level.solutions),
            [(each.moves, each.current, each.title, each.notes.strip("\n")) for each in level.snapshots],
        )
        for level in collection.levels
    ]


@given(st.lists(levels, min_size=1, max_size=3), titles, notes)
@example([Level(ROWS, notes="a\n\n; b"), Level(ROWS)], "", "#####\n#@$.#\n#####")
def test_awkward_text_comes_back(levels, title, notes):
    written = Collection(tuple(levels), title=title, notes=notes)
    text = write_collection(written)
    read = read_collection(text, name="")
    assert (read.title, facts(read)) == (title, facts(written))
    assert read.notes == notes.strip("\n")
    assert write_collection(read) == text


@pytest.mark.parametrize("name", ["microban", "deadlocks", "article"])
def test_bundled_collections_come_back(name):
    collection = load_collection(name)
    read = read_collection(write_collection(collection))
    assert read == collection
    assert [level.notes for level in read.levels] == [level.notes for level in collection.levels]


def test_a_title_cannot_start_new_lines_and_an_empty_row_does_not_split_the_board():
    level = Level((*ROWS, "", "###"), title="one\r\n#####\u2028two")
    assert read_collection(write_collection(Collection((level,)))).levels == (
        replace(level, title="one ##### two"),
    )


@given(st.lists(st.sampled_from(["", "", "\n".join(ROWS), "Porch", "Author: Bo", *AWKWARD]), max_size=14))
def test_whatever_is_read_comes_back(lines):
    first = read_collection("\n".join([*lines[:7], "", *ROWS, *lines[7:]]))
    if not any(level.problems for level in first.levels):
        again = read_collection(write_collection(first))
        assert (again, facts(again)) == (first, facts(first))


def text_lines(text):
    """Those with a letter or a digit, less the comment mark."""
    lines = (line.strip("; \t").replace("\xa0", " ") for line in text.splitlines())
    return Counter(line.removeprefix(":: ") for line in lines if any(map(str.isalnum, line)))


def test_every_real_collection_comes_back(reference):
    paths = [path for path in (reference / "levels").rglob("*") if path.is_file()]
    assert len(paths) > 20
    for path in paths:
        first = load_collection(path)
        text = write_collection(first)
        again = read_collection(text)
        assert (again, facts(again), again.notices) == (first, facts(first), ()), path
        if path.suffix == ".xsb":
            lost = text_lines(decode(path.read_bytes())) - text_lines(text)
            assert all(any(line in level.title for level in again.levels) for line in lost), path


def test_a_players_own_file_comes_back_to_the_letter(reference):
    path = reference / "cases" / "field" / "my-records.sok"
    assert write_collection(load_collection(path)) == path.read_text()


def test_a_changed_key_keeps_its_place():
    collection = read_collection("\n".join([*ROWS, "Date: 2001", "Title: Old", ":: hidden", "Author: Ann"]))
    level = replace(collection.levels[0], title="New", author="")
    lines = write_collection(Collection((level,))).splitlines()
    assert lines == ["New", "", *ROWS, "", "Date: 2001", "Title: New", ":: hidden"]


def test_the_last_line_over_each_board_is_its_title():
    """All that YASS reads. It takes off `;`, and skips moves, `Solution` and any line with `: `."""
    names = ["One", "", "Solution 2", "dull", "Part 1: Start"]
    text = write_collection(Collection(tuple(Level(ROWS, title=name, notes="; x") for name in names)))
    above = [part.splitlines()[-2] for part in text.split("\n".join(ROWS))[:-1]]
    assert above == ["One", ";", "; Solution 2", "; dull", "Part 1:\xa0Start"]


@pytest.mark.parametrize(
    ("below", "notes"),
    [
        ("Comment:\nOne\n\nComment_End:\nSolution\nlurdlurdlurd\nComment-End:", None),
        ("Comment:\n;AUTHOR x\nTitle: y\n*****\nComment-End:", None),
        ("Comment: #####\nComment: #@$.#\nComment: #####", "\n".join(ROWS)),
    ],
)
def test_a_level_as_release_0_1_0_stored_it(below, notes):
    text = "\n".join(
        [*ROWS, "-", "*****", "Title: dull", "Author: Åsa", below, "Solution", "2(lr)R", "Solution", "l"]
    )
    (level,) = read_collection(text).levels
    assert level == Level((*ROWS, "", "*****"), title="dull", author="Åsa")
    assert (level.notes, level.solutions) == (notes or "\n".join(below.split("\n")[1:-1]), ("2(lr)R", "l"))
