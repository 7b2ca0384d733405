from engine.sokoban import Techniques, analyze, load_collection
from tests.tui.driving import screen_text, until, until_shown
from tui.app import PuzzleApp
from tui.sokoban.board.board import Board
from tui.sokoban.board.scene import Tile
from tui.sokoban.modes.watching import Watching

ARTICLE = load_collection("article")


async def test_stepping_switching_and_playing():
    async with PuzzleApp([("article", ARTICLE)]).run_test(notifications=True) as pilot:
        board, mode = pilot.app.query_one(Board), pilot.app.query_one(Watching)
        await pilot.press("a")
        await until_shown(pilot, "Nothing to watch")
        pilot.app.clear_notifications()
        await pilot.press("n", "n", "a", "0", "1", "4")
        await until(pilot, lambda: mode.trace and len(mode.trace.efforts) == 6)
        techniques = Techniques(mrv=False, ac3=False, all_different=False)
        await pilot.pause()
        row = next(line for line in screen_text(pilot.app).splitlines() if "Backjump" in line)
        assert f" {analyze(ARTICLE.level(3), techniques=techniques).counts.assignments} " in row
        await pilot.press("right", "right")
        await until_shown(pilot, "Give box 0 goal E", "[E]", "step 3/")
        assert board.scene.tile((4, 7)) is Tile.CHOSEN_GOAL
        await pilot.press("greater_than_sign")
        await until_shown(pilot, "Wipe-out", "empty")
        await pilot.press("m", "m")
        await until_shown(pilot, "ordered model", "step 1/")
        await pilot.press("end", "left", "space")
        await until_shown(pilot, "Every box is delivered")
        assert board.scene.position.boxes == board.scene.level.goals
        await pilot.press("escape")
        await until_shown(pilot, "Assignment")
        assert not board.scene.labels


async def test_a_click_switches_a_technique_in_play_and_while_watching():
    async with PuzzleApp().run_test(size=(120, 40)) as pilot:
        settings = pilot.app.query_one(Watching).state.settings
        for key, shown, wanted in (("escape", "Constraint search", False), ("a", "What each", True)):
            await pilot.press(key)
            await until_shown(pilot, shown, "MRV")
            y, line = next(row for row in enumerate(screen_text(pilot.app).split("\n")) if "MRV" in row[1])
            await pilot.click(offset=(line.index("MRV"), y))
            await until_shown(pilot, f"{'●' if wanted else '○'} MRV")
            assert settings.techniques.mrv is wanted
