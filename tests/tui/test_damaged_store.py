"""Changes bytes throughout a real store, and then uses all that reads it.

PUZZLETUI_DAMAGE_ROUNDS=20000 makes a long run.
"""

import os
import random
from dataclasses import replace

import pytest

from engine.ruzzle import Board, BoardProblem, Leaderboard, RankedBoard, Rules, load_lexicon, score_boards
from engine.ruzzle.practice.history import History
from engine.ruzzle.preferences import Preferences
from engine.ruzzle.proof.ranking import ProvenBest, SavedProof
from engine.sokoban import Collection, Finder, Game, Level, Metric, OwnLevels, Progress
from engine.sokoban.library.catalog import OWN, Catalog
from engine.sokoban.library.drawings import Drawings
from engine.sokoban.library.play_state import PlayState
from engine.storage.files import data_folder
from engine.store import Store
from engine.store.mirror import MirroredStore
from tests.engine.ruzzle.practice.rounds import played
from tests.engine.sokoban import oracle
from tests.tui.driving import until, until_shown
from tui.app import PuzzleApp
from tui.ruzzle.practice.progress_screen import Report
from tui.ruzzle.setup import Setup

ROUNDS = int(os.environ.get("PUZZLETUI_DAMAGE_ROUNDS", 500))
LEVEL = Level(("#######", "#     #", "#@$ . #", "#     #", "#######"), title="Ett")
BOARD = Board(("ae", "st"))


@pytest.fixture
def setup(tmp_path):
    (tmp_path / "words.txt").write_text("eat\ntea\nsea\nseat\nat\n")
    return Setup(str(tmp_path / "words.txt"), load_lexicon(tmp_path / "words.txt"), Rules(), (2, 2))


@pytest.fixture
def sound(setup, tmp_path, monkeypatch):
    """The bytes of a store with something of every kind."""
    monkeypatch.chdir(tmp_path)
    store = Store()
    progress, game, preferences = Progress(store), Game(LEVEL), Preferences.load(store)
    progress.record(LEVEL, "udRR", Finder.PLAYER)
    progress.record(LEVEL, "RR", Finder.SOLVER, optimal=Metric.MOVES)
    game.play("urrd", by_solver=True)
    progress.save_game(game)
    OwnLevels(store).add(LEVEL)
    progress.add_collection(tmp_path / "mine.xsb", "Mine")
    Catalog(store, ()).keep_place(OWN, 0)
    Drawings(store).keep("first", LEVEL)
    preferences.source, preferences.size, preferences.min_length = setup.source, setup.size, 2
    preferences.languages[setup.source] = "en"
    preferences.save(store)
    Leaderboard(store, setup.lexicon, size=setup.size).add([RankedBoard(BOARD, 5, 3)])
    SavedProof(store, BoardProblem(setup.lexicon, size=setup.size)).write(
        ProvenBest(5, (BOARD,), more_boards=False)
    )
    History(store).add(played("at", board=BOARD, lexicon=setup.lexicon))
    others = {"theme": "x", "tab": "sokoban", "sokoban.model": "static", "sokoban.techniques": {"ac3": False}}
    for name, value in others.items():
        store.set_setting(name, value)
    assert SavedProof(store, BoardProblem(setup.lexicon, size=setup.size)).read()
    store.close()
    return store.path.read_bytes()


def damaged(sound, seed, count):
    """Most of the file is empty space, so the changes go in or beside what it holds."""
    draw, data = random.Random(seed), bytearray(sound)
    while count:
        at = draw.randrange(1, len(data) - 1)
        if any(sound[at - 1 : at + 2]):
            data[at] ^= draw.choice([1 << draw.randrange(8), draw.randrange(1, 256)])
            count -= 1
    return bytes(data)


def use_everything(store, setup):
    progress = PlayState(store).progress
    assert all(oracle.solves(LEVEL.rows, best.solution) for best in progress.best(LEVEL))
    assert progress.ticks(Collection((LEVEL,)))[0] in (*Finder, None)
    progress.save_game(progress.resume_game(LEVEL))
    catalog = Catalog(store, ())
    assert catalog.place(catalog.last_source) >= 0
    for source, title in catalog.titles().items():
        assert isinstance(title, str)
        catalog.forget(source)
    Drawings(store).keep("second", LEVEL)
    Drawings(store).all()
    Preferences.load(store).rules("en")
    leaderboard = Leaderboard(store, setup.lexicon, size=setup.size)
    assert all(ranked.board.size == setup.size for ranked in leaderboard.read())
    leaderboard.add([RankedBoard(BOARD, 5, 1)])
    if verdict := SavedProof(store, BoardProblem(setup.lexicon, size=setup.size)).read():
        assert [verdict.value] == score_boards(verdict.boards, setup.lexicon) == [5]
    Report.read(History(store), replace(setup, family=False))
    OwnLevels(store).add(replace(LEVEL, title="Två"))
    progress.record(LEVEL, "ududRR", Finder.PLAYER)
    assert store.problem or Finder.PLAYER in [best.finder for best in progress.best(LEVEL)]


def test_no_damage_raises_gives_a_false_answer_or_silently_drops_a_win(sound, setup):
    path, problems = data_folder() / "puzzletui.sqlite3", 0
    for seed in range(ROUNDS):
        path.write_bytes(data := damaged(sound, seed, 1 + seed % 3))
        store = MirroredStore()
        refused = store.problem
        if not refused:
            store._db.execute("PRAGMA synchronous = OFF")  # for speed
        try:
            use_everything(store, setup)
        except Exception as error:
            raise AssertionError(f"seed {seed}") from error
        store.close()
        assert not refused or path.read_bytes() == data, seed
        problems += bool(store.problem)
    assert ROUNDS / 10 < problems < ROUNDS * 9 / 10  # damage that SQLite sees, and damage that it does not


@pytest.mark.parametrize("seed", range(max(2, ROUNDS // 250)))
async def test_the_app_starts_on_damage_that_sqlite_does_not_see(sound, seed):
    path, data = data_folder() / "puzzletui.sqlite3", sound
    for step in range(60):
        path.write_bytes(worse := damaged(data, f"{seed} {step}", 1))
        store = Store()
        data = data if store.problem else worse
        store.close()
    path.write_bytes(data)
    async with PuzzleApp().run_test() as pilot:
        await pilot.press("f2", "o")
        await until_shown(pilot, "Collections", "Microban")
        await pilot.press("f3")
        tab = pilot.app.query_one("RuzzleTab")
        await until(pilot, lambda: tab.state.setup or tab.state.list_problem)
