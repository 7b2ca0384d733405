from engine.ruzzle import Game
from engine.ruzzle.preferences import Preferences
from tests.tui.driving import until, until_shown
from tests.tui.ruzzle.driving import press
from tests.tui.ruzzle.test_game import app_with, choose_rule
from tui.ruzzle.board.controller import BoardHistory, BoardVersion
from tui.ruzzle.board.entry import BoardInput
from tui.ruzzle.tab import RuzzleTab


def test_a_run_of_typing_is_one_step_and_no_whole_board_is_lost():
    def version(text):
        return BoardVersion(text, (2, 2), Game.RUZZLE, None, whole=len(text) == 4)

    history = BoardHistory(version(""))
    for text in ("a", "ab", "abc", "abcd", "abcde", "abcdef", "x", "xy", "xyz", "xy", "x"):
        history.record(version(text))
    assert [history.undo().text for _ in range(5)] == ["xyz", "x", "abcdef", "abcd", ""]
    assert not history.can_undo
    assert history.redo().text == "abcd"
    history.record(version("wxyz"))
    assert not history.can_redo


async def test_tiles_are_typed_on_and_every_change_is_undone(tmp_path):
    app = app_with(tmp_path, "dash the them")
    async with app.run_test(size=(80, 24), notifications=True) as pilot:
        await until_shown(pilot, "few.txt")
        entry, state = app.query_one(BoardInput), app.query_one(RuzzleTab).state

        async def after(keys, text):
            press(app, *keys)
            await until(pilot, lambda: entry.value == text and not app.typed_ahead)

        await after([*"ab/cd", "escape", "g", *"d3aSh"], "D3A/SH")
        await until_shown(pilot, "1 word")
        await after(["up", *"(the."], "D3(TH)/E.")
        await until_shown(pilot, "THE 6", "█   h", "╱╱╱")
        press(app, "f7")
        await until_shown(pilot, "Not from this board")
        app.clear_notifications()
        await choose_rule(pilot, "dice", "big")
        press(app, "f4")
        await until_shown(pilot, "Boggle 5x5 · en · 4+")
        assert Preferences.load(state.store).dice == "big"
        rolled = entry.value
        await after(["ctrl+z", "ctrl+z"], "D3(TH)/E.")
        await until_shown(pilot, "Ruzzle 2x2", "THE 6")
        assert (state.setup.size, state.setup.dice, state.setup.rules.shortest) == ((4, 4), None, 2)
        await after(">>", rolled)
        assert (state.setup.size, state.setup.dice) == ((5, 5), "big")
        await after("<" * 11, "ab/cd")
