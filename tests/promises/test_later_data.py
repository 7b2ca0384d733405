"""Stores of formats 2 to 4, and the other data that dbea300 wrote, come back whole.

`0.1.0-dbea300/write_data.py` shows how each item got there.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from engine import ruzzle, sokoban
from engine.ruzzle.practice.history import History
from engine.ruzzle.preferences import PracticeOptions, Preferences, WordOrder
from engine.ruzzle.proof.ranking import SavedProof
from engine.ruzzle.sharing.share_text import SharedBoard, read_share_text
from engine.ruzzle.words.player import read_rulings, saved_values
from engine.sokoban.library.drawings import Drawings
from engine.sokoban.library.records.table import Records
from engine.sokoban.library.settings import Settings, stored_view
from engine.sokoban.play.symmetry import CLOCKWISE
from engine.store import Store
from tests.promises.screen import open_app

MICROBAN = sokoban.load_collection("microban")
TEXTS = json.loads((Path(__file__).parent / "0.1.0-dbea300" / "texts.json").read_text(encoding="utf-8"))
COMMITS = ["1bc6dbe", "dbea300", "ae469a6"]
only_format_3 = pytest.mark.parametrize("store", ["dbea300"], indirect=True)


@pytest.fixture(params=COMMITS)
def store(restore, request):
    """Opened twice, since a migration must also have left it whole on disk."""
    Store(restore("puzzletui.sqlite3", request.param)).close()
    with closing(Store()) as opened:
        yield opened
        assert opened.problem is None


@pytest.mark.parametrize("commit", COMMITS)
def test_every_row_of_every_table_comes_through(restore, commit):
    path, before = restore("puzzletui.sqlite3", commit), {}
    with closing(sqlite3.connect(path)) as db:
        for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            columns = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})") if name != "hits"]
            query = f"SELECT {', '.join(columns)} FROM {table}"
            before[query] = set(db.execute(query))
    with closing(Store(path)) as store:
        assert [query for query, rows in before.items() if not rows or rows - set(store.read(query))] == []


def test_the_solutions_the_snapshots_and_the_game(store):
    progress, records = sokoban.Progress(store), Records(store)
    by_moves = [b for b in progress.best(MICROBAN.level(2)) if b.metric == "moves"]
    assert {(b.finder, b.moves, b.proven) for b in by_moves} == {("player", 18, False), ("solver", 16, True)}
    game = progress.resume_game(MICROBAN.level(3))
    assert (game.moves, game.history, game.hinted) == ("ruu", "ruuL", True)
    assert [(r.snapshot.title, r.snapshot.text) for r in records.of(game.level)] == [("Halvvägs", "ruu*L")]
    assert records.last_deleted(game.level).snapshot.title == "Thrown away"


def test_the_imported_and_own_levels(store, cli, tmp_path):
    assert cli("sokoban", "export", "--output", tmp_path / "all.sok")[0] == 0
    levels = {level.title: level for level in sokoban.load_collection(tmp_path / "all.sok").levels}
    assert [each.text for each in levels["Elsewhere"].snapshots] == ["RRR", "R*R"]
    assert (levels["Elsewhere"].author, levels["Två [steg]"].author) == ("Åsa", "Åsa")
    assert sokoban.Progress(store).collections() == {Path("/home/player/nivåer.xsb"): "From a file"}


def test_a_stored_twin_key_still_finds_a_twin(store):
    twin = sokoban.Level(("###", "#@#", "#$#", "# #", "# #", "#.#", "###"))
    assert sokoban.Progress(store).ticks(sokoban.Collection((twin,))) == ["player"]


def test_the_drawing_and_the_sokoban_choices(store):
    drawings, settings = Drawings(store), Settings(store)
    assert [(each.title, each.rows[1]) for each in drawings.all().values()] == [("Cramped", "#$$#")]
    assert drawings.origin("one") == "an origin"
    assert (settings.model, settings.refusing, settings.marks_shown) == ("static", True, False)
    assert settings.techniques == sokoban.Techniques(mrv=False)


@pytest.mark.parametrize(("store", "hits"), [("1bc6dbe", 0), ("dbea300", 7)], indirect=["store"])
def test_the_top_board(store, hits):
    (best,) = ruzzle.Leaderboard(store, ruzzle.load_lexicon("english"), size=(2, 2)).read()
    assert (str(best.board), best.value, best.hits) == ("ae/st", 25, hits)


@only_format_3
def test_the_settings_and_marks_of_format_3(store):
    assert [record.hinted for record in Records(store).of(MICROBAN.level(2))] == [True, False]
    assert stored_view(store, MICROBAN.level(3)) == CLOCKWISE
    assert read_rulings(store, "english") == {"tsae": "allowed", "east": "blocked"}
    assert (saved_values(store, "en"), WordOrder.load(store)) == ({"a": 9}, "points")
    chosen, practice = Preferences.load(store), PracticeOptions(store)
    assert (chosen.source, chosen.game, chosen.dice, chosen.min_length) == ("english", "boggle", "big", 3)
    assert (practice.time, practice.family, practice.difficulty) == (60, False, "hard")
    proven = SavedProof(store, ruzzle.BoardProblem(ruzzle.load_lexicon("english"), size=(2, 2))).read()
    assert (proven.value, list(map(str, proven.boards))) == (25, ["ae/st", "ae/ts", "as/te"])


@only_format_3
def test_the_round(store):
    (played,) = History(store).rounds()
    assert (str(played.deal.board), played.deal.bonus) == ("ae/st", {(0, 0): "TL"})
    assert (played.found, played.missed[:2], played.source) == (("seat", "tea"), ("east", "eats"), "english")
    assert (played.score, played.possible, played.word_count, played.seconds) == (11, 114, 25, 60)


async def test_the_app_goes_on_where_it_was_and_takes_in_the_rescued_solutions(restore):
    restore("puzzletui.sqlite3", "dbea300")
    waiting = restore("unsaved", "dbea300")
    async with open_app() as user:
        await user.finds("level = Microban 3 & moves = ruu & dark = False")
        await user.wait(lambda: not any(waiting.iterdir()), "the rescue files to go")
    with closing(Store()) as store:
        assert sokoban.Progress(store).ticks(MICROBAN)[:5] == ["player", "player", None, None, "solver"]


def test_the_shared_boards():
    swedish = ruzzle.Rules(game="boggle", language="sv", min_length=4, values={"å": 7})
    bonus = {(0, 0): ruzzle.Bonus.TL, (1, 1): ruzzle.Bonus.DW}
    board = ruzzle.parse_board("snå/o(th)l/ea.", rules=swedish)
    assert [read_share_text(text) for text in TEXTS["shared boards"]] == [
        SharedBoard(
            board=ruzzle.parse_board("ae/st"), bonus=bonus, rules=ruzzle.Rules(), word_list="english"
        ),
        SharedBoard(board=board, rules=swedish, word_list="mina ord", family=False),
    ]


def test_the_twin_keys():
    assert [sokoban.twin_key(level) for level in MICROBAN.levels[::5]] == TEXTS["twin keys of microban"]
