from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from engine.sokoban import Collection, Level, load_collection, read_collection, write_collection

ROWS = ("#####", "#@$.#", "#####")
AWKWARD = ["#####", "#@$.#", "42", "; x", ":: hidden", "> quoted", "Solution", "lurdlurdlurd", "Title: x"]
AWKWARD += ["Comment-End:", "Comment:", "Author: me", "---", "3#", "```", "Größe  [b]", "a | b"]
titles = st.sampled_from(["", *AWKWARD]) | st.text("ab#$:;1 ", max_size=8).map(str.strip)
notes = st.lists(st.sampled_from(["", "  indented", *AWKWARD]), max_size=4).map("\n".join)
levels = st.builds(
    Level,
    st.just(ROWS),
    title=titles,
    author=titles,
    notes=notes,
    solutions=st.sampled_from([(), ("R",), ("R", "2(lr)R")]),
)


def facts(collection):
    return [(each.rows, each.title, each.author, each.solutions) for each in collection.levels]


@given(st.lists(levels, min_size=1, max_size=3), titles, notes)
@example([Level(ROWS, notes="a\n\n; b"), Level(ROWS)], "", "#####\n#@$.#\n#####")
def test_awkward_text_comes_back(levels, title, notes):
    written = Collection(tuple(levels), title=title, notes=notes)
    text = write_collection(written)
    read = read_collection(text, name="")
    assert (read.title, facts(read)) == (title, facts(written))
    for before, after in zip([written, *levels], [read, *read.levels], strict=True):
        assert after.notes.split() == before.notes.split()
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
