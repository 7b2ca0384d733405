"""Everything in a store that 0.1.0 wrote comes back. `0.1.0/write_data.py` shows how each item got there."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from engine.ruzzle import Leaderboard, Objective, Rules, load_lexicon
from engine.sokoban import Collection, Progress, load_collection, write_collection
from engine.store import Store
from tests.promises.screen import open_app

MICROBAN = load_collection("microban")
PROVEN = ["bas/let", "bat/les", "bes/lat", "bet/las"]


@pytest.fixture(params=["at first", "opened again"])
def store(restore, request):
    """A migration must also have left it whole on disk."""
    path = restore("puzzletui.sqlite3")
    if request.param == "opened again":
        Store(path).close()
    with closing(Store(path)) as opened:
        yield opened
        assert opened.problem is None


@pytest.fixture
def players_files(restore, tmp_path):
    """The store, with the files that it names. Only their folder is changed, in the copy's format 1."""
    (tmp_path / "nivåer.xsb").write_text(write_collection(Collection(MICROBAN.levels[5:9])), encoding="utf-8")
    (tmp_path / "words.txt").write_text("east\nseat\nteas\nbeast\ntea\n")
    folders = "/home/player", tmp_path.resolve().as_posix()
    with closing(sqlite3.connect(restore("puzzletui.sqlite3"))) as db, db:
        db.execute(
            "UPDATE settings SET name = replace(name, ?, ?), value = replace(value, ?, ?)", folders * 2
        )
        db.execute("UPDATE collections SET path = CAST(replace(path, ?, ?) AS BLOB)", folders)


def test_the_best_solutions(store):
    def best(number):
        return [
            (b.finder, b.metric, b.solution, b.proven) for b in Progress(store).best(MICROBAN.level(number))
        ]

    assert best(2) == [
        ("player", "pushes", "rlrddLruulDuullddR", False),
        ("player", "moves", "rlrddLruulDuullddR", False),
    ]
    assert best(5) == [
        ("solver", "pushes", "LulDruurrdLrrddlUlldRldlluR", True),
        ("solver", "moves", "LuRllDrdRdrruuLLdlUddlluR", True),
    ]
    assert Progress(store).ticks(MICROBAN) == [None, "player", None, None, "solver", *[None] * 150]


def test_the_unfinished_games(store):
    own, helped = (Progress(store).resume_game(MICROBAN.level(number)) for number in (3, 1))
    assert (own.moves, own.history, own.helped) == ("ruu", "ruuL", False)
    assert (helped.moves, helped.helped) == ("dlUrr", True)
    helped.seek(2)
    assert not helped.helped


def test_the_own_levels_and_the_files_opened(store):
    first, second = Progress(store).own_collection().levels
    assert (first.title, first.rows) == ("First", ("#####", "#@$.#", "#####"))
    assert (second.title, second.author, second.notes) == ("Två [steg]", "Åsa", "Push twice.")
    assert (second.rows, second.solutions) == (("######", "#@$ .#", "######"), ("RR",))
    assert list(Progress(store).collections().items()) == [
        (Path("/home/player/nivåer.xsb"), "From a file"),
        (Path("/home/player/gone.sok"), "Since deleted"),
    ]


def test_the_top_boards(store):
    def top(**contest):
        return [(str(r.board), r.value, r.hits) for r in Leaderboard(store, english, **contest).read()]

    english = load_lexicon("english")
    assert top(size=(2, 2)) == [("ae/st", 25, 0), ("ah/sy", 19, 0)]
    assert top(size=(2, 2), objective=Objective.POINTS) == [("ah/sy", 130, 0), ("ae/st", 76, 0)]
    assert top(size=(2, 3), rules=Rules(game="boggle", min_length=4)) == [(board, 74, 0) for board in PROVEN]


async def test_the_sokoban_tab_shows_it_all(players_files):
    async with open_app() as user:
        await user.press("f2", "3/4 Microban 8", "static model", "refusing losing", "no deadlock marks")
        await user.press("", "● Forward", "○ MRV", "● AC-3", "○ Backjump", "● All-diff")
        await user.press("o", "nivåer|From a file", "Since deleted")
        await user.press("'my' space 'lev' enter", r"2/2 Två \[steg\]", "Åsa", "Push twice", "First")
        await user.press("o 'microban' enter", "3/155", "Moves 3 -", "2 ✓ Microban 2", "5 · Microban 5")
        await user.press("y", "Moves 4 -")
        await user.press("p", "Pushes 0 3 -", "Moves 0 18 -")
        await user.press("n n n", "Pushes 0 - 6", "Moves 0 - 25")
        await user.press("e", r"Queue 3x7, 3 boxes[\s\S]*Cramped 3x4, 2 boxes")
        await user.press("enter", "Editing Queue", "3 boxes but 1 goal")
        user.app.clear_notifications()  # they would push the next one over the author until they expire
        await user.press("l l b l b s enter", "3/3 Queue", "Åsa")


async def test_the_ruzzle_tab_shows_it_all(players_files):
    async with open_app() as user:
        assert not user.app.current_theme.dark
        await user.press("", "list: words", "Type or paste 6 letters")
        await user.press("'beatsx'", "Most points first", "BEAST")
        await user.press("ctrl+g", "Game Boggle", "Size 2x3", "Shortest word 4", r"\(nl\)")
        boards = (f"74 {board.upper().replace('/', ' ')} ✓" for board in PROVEN)
        await user.press("escape f9 'english' enter", "proven best", *boards)
        await user.press("f12", "Proven best: 74 words, on 4 boards", "proven earlier")
