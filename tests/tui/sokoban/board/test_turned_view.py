from textual import events

from engine.sokoban import Level
from engine.sokoban.library.settings import keep_view, stored_view
from engine.sokoban.play.symmetry import CLOCKWISE, IDENTITY, SYMMETRIES
from engine.store import Store
from tests.tui.driving import burst, screen_text, until, until_shown
from tests.tui.sokoban.board.test_mouse import app_on, game_of, send
from tui.sokoban.board.directions import TURN_WORDS

TALL = ("####", "#@ #", "#  #", "#$ #", "#  #", "#. #", *["#  #"] * 18, "####")


async def test_keys_mouse_and_hints_follow_a_turned_view_and_the_solution_does_not():
    async with app_on("\n".join(TALL)).run_test() as pilot:
        game = game_of(pilot)
        await until_shown(pilot, ") Rotate")
        await burst(pilot, "d", ")", "left", "i")
        await until_shown(pilot, "turned right", " left.", "1▒" + "  " * 18 + "◇A← #A◂☻  ▒▒")
        assert ") Rotate" not in screen_text(pilot.app)
        await burst(pilot, "|")
        await until_shown(pilot, " right.", "1▒  ☻▸#A→ ◇A")
        await burst(pilot, "escape", "c", "down", "enter")
        assert game.moves == "dr"
        y, line = next((y, line) for y, line in enumerate(screen_text(pilot.app).split("\n")) if "[A" in line)
        for kind in (events.MouseDown, events.MouseUp):
            await send(pilot, kind, line.index("[A") - 2, y)
        await until(pilot, lambda: game.moves == "drl")
        await burst(pilot, "right", "n", "right")
        state = pilot.app.query_one("SokobanTab").state
        assert {best.solution for best in state.progress.best(state.level)} == {"drlDD"}
        await burst(pilot, "O")
        assert stored_view(state.store, state.level) == IDENTITY


def test_each_level_keeps_its_own_view_and_a_damaged_one_is_passed_over():
    store, level = Store(), Level(TALL)
    keep_view(store, level, CLOCKWISE)
    assert (stored_view(store, level), stored_view(store, Level(TALL[1:]))) == (CLOCKWISE, IDENTITY)
    store.set_setting("sokoban.views.v1", {key: [1, "x"] for key in store.setting("sokoban.views.v1", {})})
    assert stored_view(store, level) == IDENTITY
    store.close()


def test_each_view_has_its_own_name():
    assert len(set(map(TURN_WORDS.__getitem__, SYMMETRIES))) == 8
