from engine.sokoban import read_collection
from engine.sokoban.library import index as index_module
from engine.sokoban.library.index import IndexEntry, LevelIndex
from engine.sokoban.library.listing import ListedCollection, MatchesByDifficulty
from engine.sokoban.library.query import Query
from engine.sokoban.library.ratings import LibraryRater
from tests.engine.sokoban.samples import BROKEN, LOST, ONE_PUSH, ROOM

TWO_TRIPS = "#######\n#.$@$.#\n#######\n"
MIRRORED = "#####\n#.$@#\n#####\n"


def test_ratings_are_kept_for_twins_and_order_all_collections(tmp_path, monkeypatch):
    index = LevelIndex(tmp_path / "index")
    for source, boards in {"a": [LOST, TWO_TRIPS, BROKEN, ONE_PUSH], "b": [ROOM, MIRRORED]}.items():
        index.put(source, "", IndexEntry.of(read_collection("\n".join(boards))))
    LibraryRater(index, ["a"], Query()).run()
    index.file.close()

    index = LevelIndex(tmp_path / "index")
    assert [(one.source, one.number) for one in index.unrated("ab", Query())] == [("b", 1)]
    listed = [ListedCollection("a", "a", "", matches=4), ListedCollection("b", "b", "", matches=2)]
    matches = MatchesByDifficulty(index, listed, Query())
    levels = [matches.at(position)[1] for position in range(len(matches))]
    assert [(one.source, one.number, one.difficulty) for one in levels] == [
        *[("a", 4, 1), ("b", 2, 1), ("a", 2, 2)],
        *[("a", 1, None), ("a", 3, None), ("b", 1, None)],
    ]
    assert [matches.position(one.source, one.number) for one in levels] == list(range(6))

    monkeypatch.setattr(index_module, "__version__", "another release")
    index.put_rating(read_collection(ROOM).level(1), 9, proven=True)
    assert len(index.unrated("b", Query())) == 1
    index.file.close()
