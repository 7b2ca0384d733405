"""The app goes on under a lock, and what it could not read is still there afterwards."""

import sqlite3
from contextlib import closing

import pytest
from textual import events

from engine.ruzzle.words.player import Ruling, read_rulings, write_ruling
from engine.sokoban import Finder, Game, Level, OwnLevels, Progress, Snapshot, Techniques, load_collection
from engine.sokoban.library.catalog import Catalog
from engine.sokoban.library.drawings import Drawings
from engine.sokoban.library.records.reverse_games import ReverseGames
from engine.sokoban.library.records.table import Records
from engine.sokoban.library.settings import Settings
from engine.sokoban.reverse.notation import resume
from engine.store import Store
from engine.store.mirror import MirroredStore
from tests.tui.driving import burst, until, until_shown
from tui.app import PuzzleApp
from tui.sokoban.tab import SokobanTab

FIRST, SECOND = load_collection("microban").levels[:2]
ROOM = Level(("#######", "#     #", "#@$ . #", "#     #", "#######"), title="Room")


def played(level, moves):
    game = Game(level)
    game.play(moves)
    return game


@pytest.fixture
def other(monkeypatch):
    """Another program's connection to a store with something of each kind."""
    monkeypatch.setattr("engine.store._BUSY_SECONDS", 0.01)
    monkeypatch.setattr("engine.store._RETRY_SECONDS", 0)
    with closing(Store()) as store:
        Progress(store).save_game(played(FIRST, "dlUrr"))
        Progress(store).save_game(played(SECOND, "rddL"))
        OwnLevels(store).add(ROOM)
        Drawings(store).keep("old", ROOM)
        Settings(store).toggle_technique("ac3")
        write_ruling(store, "english-game", "tea", Ruling.BLOCKED)
    with closing(sqlite3.connect(store.path)) as db:
        yield db


async def test_a_level_opens_on_its_game_during_a_lock(other):
    async with PuzzleApp().run_test() as pilot:
        other.execute("BEGIN EXCLUSIVE")
        await pilot.press("n", "r", "y")
        other.rollback()
    assert Progress(Store()).resume_game(SECOND).history == "rddL"
    assert Records(Store()).of(SECOND) == []


@pytest.mark.parametrize("lock_ends_first", [False, True])
async def test_a_game_that_could_not_be_read_becomes_a_snapshot(other, lock_ends_first):
    other.execute("BEGIN EXCLUSIVE")
    async with PuzzleApp().run_test() as pilot:
        if lock_ends_first:
            other.rollback()
        await pilot.press("up", "n", "p", "up")
        other.rollback()
    (kept,) = Records(Store()).of(FIRST)
    assert (kept.snapshot.moves, kept.snapshot.title) == ("dlUrr", "Set aside at 5/1")
    assert Progress(Store()).resume_game(FIRST).history == "uu"


def test_a_reverse_game_that_could_not_be_read_becomes_a_snapshot(other):
    old, new = (resume(ROOM, Snapshot(moves))[0] for moves in ("[urrd]L", "[urrd]LL"))
    ReverseGames(Store()).keep(old)
    other.execute("BEGIN EXCLUSIVE")
    games = ReverseGames(MirroredStore())
    assert games.unfinished(ROOM) is None
    other.rollback()
    games.keep(new)
    games.keep(new)
    titles = [(record.snapshot.title, record.pushes) for record in Records(Store()).of(ROOM)]
    assert titles == [("Reverse, set aside at 1/1", 1), ("Reverse SaveGame", 2)]


def test_a_solution_beaten_during_a_lock_takes_no_other_record_with_it(other):
    Progress(Store()).record(ROOM, "udRR", Finder.PLAYER)
    other.execute("BEGIN EXCLUSIVE")
    with closing(MirroredStore()) as store:
        Progress(store).record(ROOM, "udRR", Finder.SOLVER)
        Progress(store).record(ROOM, "RR", Finder.SOLVER)
        other.rollback()
    assert {(best.finder, best.solution) for best in Progress(Store()).best(ROOM)} == {
        ("player", "udRR"),
        ("solver", "RR"),
    }


async def test_the_place_that_could_not_be_read_is_kept(other):
    Catalog(Store(), ()).keep_place("microban", 41)
    other.execute("BEGIN EXCLUSIVE")
    async with PuzzleApp().run_test():
        other.rollback()
    assert Catalog(Store(), ()).place("microban") == 41


@pytest.mark.parametrize("from_the_start", [False, True])
async def test_a_tour_of_the_app_under_a_lock_loses_nothing(other, from_the_start):
    if from_the_start:
        other.execute("BEGIN EXCLUSIVE")
    async with PuzzleApp().run_test() as pilot:
        if not from_the_start:
            other.execute("BEGIN EXCLUSIVE")
        for keys in ("up d x m 1 n N p", "V s enter escape", "t escape", "P up escape", "z escape", "o"):
            await burst(pilot, *keys.split())
        await until_shown(pilot, "Collections")
        await burst(pilot, "f2", "e", *([] if from_the_start else ["enter"]), "up", "w", "escape")
        pilot.app.post_message(events.Paste("######\n#@$ .#\n######"))
        await until(pilot, lambda: pilot.app.query_one(SokobanTab).state.level.height == 3)
        await burst(pilot, "right", "right", "f3")
        await until(pilot, lambda: pilot.app.query_one("RuzzleTab").state.setup)
        await burst(pilot, *"ae/st", "f10")
        other.rollback()
    assert pilot.app.unsaved_report() == []
    store = Store()
    progress = Progress(store)
    games = [progress.resume_game(FIRST).history, *(one.snapshot.moves for one in Records(store).of(FIRST))]
    assert any(moves.startswith("dlUrr") for moves in games)
    assert progress.resume_game(SECOND).history == "rddL"
    old, pasted = OwnLevels(store).levels()
    assert (old, progress.best(pasted)[0].solution) == (ROOM, "RR")
    assert "old" in Drawings(store).all()
    assert Settings(store).techniques.ac3 != Techniques().ac3
    assert read_rulings(store, "english-game") == {"tea": Ruling.BLOCKED}
