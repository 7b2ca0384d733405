from engine.sokoban import analyze, bundled_collections, load_collection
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


def test_the_articles_example_is_marked_but_not_playable():
    unfinished, repaired, *_ = map(analyze, load_collection("article").levels)
    assert all(words in unfinished.verdict for words in ("5 boxes", "3 goals", "no player"))
    assert unfinished.dead_squares[1, 5] == "corner"
    assert len(repaired.assignment) == 5
