import re

from engine.sokoban import Finder, Level, Progress, load_collection
from engine.sokoban.library.records.table import Records
from engine.sokoban.play.symmetry import CLOCKWISE
from engine.store import Store
from tests.tui.cli.test_sokoban_records import RECORDS, contents
from tests.tui.driving import screen_text, until, until_shown
from tui.app import PuzzleApp
from tui.sokoban.tab import SokobanTab


def app():
    return PuzzleApp([(str(RECORDS), load_collection(RECORDS))])


def titles(state):
    return [record.snapshot.title for record in Records(state.store).of(state.level)]


async def test_a_file_offers_its_solutions_which_then_are_the_players(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with app().run_test(size=(120, 40), notifications=True) as pilot:
        state = pilot.app.query_one(SokobanTab).state
        await until_shown(pilot, "0 of 2 solved", "3 solutions and 3 snapshots")
        assert "RR" not in screen_text(pilot.app)
        await pilot.press("I", "enter")
        await until_shown(pilot, "2 of 2 solved")
        await pilot.press("t", *"everything", "enter", "enter")
        await until_shown(pilot, "Exported 2 levels")
        await pilot.press("t", *"convert", "enter", *"slc", "enter", "enter")
        await until_shown(pilot, "Left out: 3 solutions")
        # Last, since the win is then proven, which an export would mention.
        await pilot.press("v", "down", "enter", "]", "enter")
        assert (state.game.moves, state.game.helped) == ("rluRR", False)
        assert {best.finder for best in state.progress.best(state.level)} == {Finder.PLAYER}
    assert contents(load_collection("my-sokoban.sok")) == contents(load_collection(RECORDS))
    assert [level.title for level in load_collection("Yard-Work.slc").levels] == ["Porch", "Shed"]


async def test_snapshots_are_saved_renamed_deleted_restored_copied_and_resumed(monkeypatch):
    monkeypatch.setattr("tui.widgets.clipboard._copy_to_system", lambda _: None)
    async with app().run_test() as pilot:
        state = pilot.app.query_one(SokobanTab).state
        await pilot.press("right", "up", "V", "s", *"[b]", "enter")
        assert re.search(r"\[b\] +mine +2 +1 +1 +1", screen_text(pilot.app))
        await pilot.press("n", "end", "x", "enter", "d")
        assert titles(state) == []
        await pilot.press("u", "c")
        assert (titles(state), pilot.app.clipboard) == (["[b]x"], "rU")
        await pilot.press("escape", "left", "V", "end", "up", "enter")
        assert (state.game.moves, state.game.history) == ("u", "uRR")
        assert titles(state) == ["[b]x", "Set aside at 3/1"]


async def test_a_win_with_hints_is_marked_beside_a_twins_solution():
    twin = Level(CLOCKWISE.rows(load_collection(RECORDS).level(1).rows), title="Turned")
    Progress(Store()).record(twin, "durDD", Finder.PLAYER)
    async with app().run_test() as pilot:
        tab = pilot.app.query_one(SokobanTab)
        await until(
            pilot, lambda: re.search(r"Pushes +0 +2 +- [\s\S]*Moves +0 +5 +- ", screen_text(pilot.app))
        )
        await pilot.press("i")
        await until(pilot, lambda: tab.mode.hint)
        await pilot.press("enter", "enter")
        await until_shown(pilot, "With hints")
        await pilot.press("V")
        await until_shown(pilot, "mine, hints", "mine, twin")
