from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, strategies as st

from engine.ruzzle import Board, BoardError, Game, Leaderboard, Objective, RankedBoard, Rules, load_lexicon
from engine.store import Store

SIZE = (2, 2)


def ranked(letters, value, hits=1):
    return RankedBoard(Board.from_letters(letters, columns=2), value, hits)


@pytest.fixture(scope="module")
def lists(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")
    texts = {"few": "cat\ncats\n", "copy": "CATS\r\nCAT\r\n", "other": "cat\nacts\n"}
    for name, text in texts.items():
        (folder / name).write_text(text)
    return {name: load_lexicon(str(folder / name)) for name in texts}


def test_boards_are_kept_for_their_own_list_rules_size_and_objective(lists):
    Leaderboard(Store(), lists["few"], size=SIZE).add([ranked("acst", 2)])
    store = Store()
    assert Leaderboard(store, lists["copy"], size=SIZE, rules=Rules(min_length=2)).read() == (
        ranked("acst", 2),
    )
    assert not Leaderboard(store, lists["other"], size=SIZE).read()
    for change in (
        {"size": (2, 3)},
        {"objective": Objective.POINTS},
        {"rules": Rules(min_length=4)},
        {"rules": Rules(game=Game.BOGGLE, min_length=2)},
    ):
        other = Leaderboard(store, lists["few"], **{"size": SIZE} | change)
        assert not other.read()
        other.clear()
    assert Leaderboard(store, lists["few"], size=SIZE).read()


@given(st.lists(st.lists(st.text("acst", min_size=4, max_size=4), max_size=8), max_size=3))
def test_it_holds_the_top_ten_of_all_that_was_added(lists, searches):
    leaderboard = Leaderboard(Store(), lists["few"], size=SIZE)
    leaderboard.clear()
    added = [[ranked(letters, sum(map(ord, letters))) for letters in search] for search in searches]
    for search in added:
        leaderboard.add(search)
    every = [(-found.value, found.board.canonical()) for search in added for found in search]
    expected = [RankedBoard(key[1], -key[0], every.count(key)) for key in sorted(set(every))[:10]]
    assert list(leaderboard.read()) == expected


def test_two_copies_lose_nothing(lists):
    def add(letters):
        store = Store()
        for _ in range(10):
            Leaderboard(store, lists["few"], size=SIZE).add([ranked("acst", 2), ranked(letters, 0)])
        store.close()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(add, ["aaaa", "cccc"]))
    found = Leaderboard(Store(), lists["few"], size=SIZE).read()
    assert found == (ranked("acst", 2, 20), ranked("aaaa", 0, 10), ranked("cccc", 0, 10))


def test_bad_boards_are_refused_and_damaged_rows_passed_over(lists):
    store = Store()
    leaderboard = Leaderboard(store, lists["few"], size=SIZE)
    with pytest.raises(BoardError, match="2x2"):
        leaderboard.add([ranked("aaaaaa", 0)])
    leaderboard.add([ranked("acst", 2), ranked("aaaa", 0)])
    store.write(("UPDATE top_boards SET board = '[b]' WHERE value = 0", ()))
    assert leaderboard.read() == (ranked("acst", 2),)
