"""Everything in a store of format 1 comes back. `0.1.0-30a94fb/write_data.py` shows how it got there."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from engine.ruzzle import BoardProblem, Leaderboard, Objective, Rules, load_lexicon
from engine.ruzzle.preferences import Preferences
from engine.ruzzle.proof.ranking import SavedProof
from engine.sokoban import Collection, OwnLevels, Progress, Techniques, load_collection, write_collection
from engine.sokoban.library.drawings import Drawings
from engine.sokoban.library.settings import Settings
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
    first, second = OwnLevels(store).collection().levels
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


def test_the_drawings_and_the_choices(store):
    drawings = [(each.title, each.author, each.rows[1]) for each in Drawings(store).all().values()]
    assert drawings == [("Queue", "Åsa", "#@$$$.#"), ("Cramped", "", "#$$#")]
    settings, chosen = Settings(store), Preferences.load(store)
    assert (settings.model, settings.refusing, settings.marks_shown) == ("static", True, False)
    assert settings.techniques == Techniques(mrv=False, backjumping=False)
    assert (chosen.game, chosen.size, chosen.min_length) == ("boggle", (2, 3), 4)
    assert (chosen.source, chosen.languages[chosen.source]) == ("/home/player/words.txt", "nl")


def test_the_saved_proof(store):
    problem = BoardProblem(load_lexicon("english"), size=(2, 3), rules=Rules(game="boggle", min_length=4))
    proven = SavedProof(store, problem).read()
    assert (proven.value, sorted(map(str, proven.boards))) == (74, PROVEN)


async def test_the_app_goes_on_where_it_was(players_files):
    async with open_app() as user:
        await user.finds("tab = ruzzle & list = words.* & dark = False")
        await user.press("'beatsx'")
        await user.finds("board = bea/tsx & word = beast")
        await user.press("f2")
        await user.finds("level = Microban 8")
        await user.press("o 'my' space 'lev' enter")
        await user.finds(r"level = Två \[steg\]")
        await user.press("o 'microban' enter")
        await user.finds("level = Microban 3 & moves = ruu")
