import re

from engine.sokoban import Finder, goal_names, load_collection
from tests.engine.sokoban import oracle
from tests.tui.driving import burst, screen_text, until, until_shown
from tests.tui.sokoban.modes.test_playing import ROOM, STARTS_SOLVED, app_on, state_of
from tui.app import PuzzleApp
from tui.sokoban.board.board import Board
from tui.sokoban.board.scene import Tile

DETOUR = "########\n#      #\n#@$ .  #\n#      #\n########\n"


async def test_the_first_screen_is_plain_and_says_how_to_play_until_the_first_win():
    async with PuzzleApp().run_test(size=(80, 24)) as pilot:
        await until_shown(pilot, "arrow keys", "Which box goes where", "pushes to go")
        assert not re.search("(?i)sound|model|domain|MRV|AC-3|bound|pruning", screen_text(pilot.app))
    async with app_on(ROOM).run_test() as pilot:
        await burst(pilot, "l", "l")
        await until_shown(pilot, "★ Solved")
    async with PuzzleApp().run_test() as pilot:
        await until_shown(pilot, "Which box goes where")
        assert "arrow keys" not in screen_text(pilot.app)


async def test_the_rows_call_each_goal_by_its_name():
    async with PuzzleApp([("article", load_collection("article"))]).run_test(size=(160, 50)) as pilot:
        await burst(pilot, "n")
        await until_shown(pilot, "Box E at")
        state = state_of(pilot)
        names = goal_names(state.level)
        for each in state.analysis.assignment:
            row, column = each.box
            assert f"Box {names[each.goal]} at ({row},{column}) → " in screen_text(pilot.app)


async def test_a_win_is_set_against_the_bests_and_the_proven_fewest():
    async with app_on(DETOUR).run_test(size=(120, 36)) as pilot:
        state = state_of(pilot)
        assert (oracle.fewest(state.level.rows), oracle.fewest(state.level.rows, "moves")) == (2, 2)
        await burst(pilot, *"kjll")
        await until_shown(
            pilot, "2 pushes: the fewest possible!", "4 moves: the fewest is 2.", "Z shorten it"
        )
        assert {best.finder for best in state.progress.best(state.level)} == {Finder.PLAYER}
        await burst(pilot, "Z")
        await until_shown(pilot, "Shortened.")
        await burst(pilot, "escape", *"rll")
        await until_shown(
            pilot,
            "2 moves: the fewest possible!",
            "Your best was 2 pushes, 4 moves.",
            "The solver has 2 pushes, 2 moves.",
            "r play again",
        )


async def test_a_win_with_the_fewest_stays_proven_and_a_longer_one_is_not_marked():
    async with app_on(DETOUR).run_test() as pilot:
        await burst(pilot, "i")
        await until_shown(pilot, "Push the box")
        await burst(pilot, "escape", *"kjll")
        await until_shown(pilot, "the fewest is 2.", "★ With hints: 2 pushes, 4 moves", "enter next level")
    async with app_on(DETOUR).run_test() as pilot:
        await until_shown(pilot, "Fewest")
        assert re.search(r"Pushes +\d +2 +- +2 [\s\S]*Moves +\d +4 +- +- ", screen_text(pilot.app))


async def test_space_is_labelled_with_what_it_will_do():
    async with PuzzleApp().run_test() as pilot:
        await burst(pilot, "a")
        await until_shown(pilot, "step 1/", "space Play")
        await burst(pilot, "space")
        await until_shown(pilot, "space Pause")
        await burst(pilot, *"++++")
        await until_shown(pilot, "space Play")


async def test_a_restart_takes_the_win_away_though_the_boxes_stand_as_they_did():
    async with app_on(STARTS_SOLVED).run_test() as pilot:
        await burst(pilot, *"lklljh")
        await until_shown(pilot, "★ Solved", "How good")
        await burst(pilot, "r")
        await until_shown(pilot, "Every box is on a goal.")
        assert "★" not in screen_text(pilot.app)


async def test_a_review_describes_the_position_that_it_shows():
    async with app_on(ROOM).run_test(size=(120, 36)) as pilot:
        await burst(pilot, *"ljlk", "w")
        await until_shown(pilot, "Push 2 of 2 lost it.", "After push 1", "At least 1 push to go.", "at (2,3)")
        assert "Deadlock." not in screen_text(pilot.app)
        await burst(pilot, "b")
        await until(pilot, lambda: pilot.app.query_one(Board).scene.lights.get((2, 4)) is Tile.CHOSEN_GOAL)
        await burst(pilot, "escape")
        await until_shown(pilot, "Deadlock.")


async def test_the_menu_finds_the_lessons():
    async with PuzzleApp().run_test() as pilot:
        await pilot.press("?", *"lesson", "enter")
        await until_shown(pilot, "Corner: lost", "Lost from the start. n goes on.")


async def test_the_editors_lower_bound_gives_way_to_the_fewest():
    async with app_on(ROOM).run_test(size=(120, 36)) as pilot:
        await burst(pilot, "e")
        await until_shown(pilot, "At least 2 pushes.")
        await burst(pilot, "z")
        await until_shown(pilot, "marked")
        assert "At least" not in screen_text(pilot.app)
