from contextlib import closing

from engine.sokoban import analyze, bundled_collections, load_collection
from engine.sokoban.library.records.starts import collections_at_hand
from engine.store import Store
from tests.engine.sokoban import oracle


def test_skinners_sets_are_whole_and_credited():
    for name, title in bundled_collections().items():
        collection = load_collection(name)
        assert collection.title == title
        if name.startswith(("microban", "sasquatch")):
            assert len(collection.levels) == {"microban": 155, "microban2": 135}.get(name, 50)
            assert {(level.author, level.problems) for level in collection.levels} == {
                ("David W. Skinner", ())
            }


def test_each_lesson_is_what_its_title_says():
    for level in load_collection("deadlocks").levels:
        lost = level.title.endswith("lost")
        assert (oracle.fewest(level.rows) is None, bool(analyze(level).deadlocks)) == (lost, lost), (
            level.title
        )


def test_no_lesson_is_won_in_a_key_or_two():
    for level in load_collection("deadlocks").levels:
        if not level.title.endswith("lost"):
            assert oracle.fewest(level.rows, "moves") > 2, level.title
            assert oracle.fewest(level.rows) > 1, level.title


def test_the_boards_of_replaced_lessons_can_still_be_found_for_stored_solutions():
    with closing(Store()) as store:
        boards = {"/".join(level.rows) for each in collections_at_hand(store) for level in each.levels}
    assert {"#####/#. ##/#$  #/#@* #/#   #/#####", "#####/#   #/#* *#/#  .#/# *$#/# @ #/#####"} <= boards


def test_the_articles_example_is_marked_but_not_playable():
    unfinished, repaired, *_ = map(analyze, load_collection("article").levels)
    assert all(words in unfinished.verdict for words in ("5 boxes", "3 goals", "no player"))
    assert unfinished.dead_squares[1, 5] == "corner"
    assert len(repaired.assignment) == 5
