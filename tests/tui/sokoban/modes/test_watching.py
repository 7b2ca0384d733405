from engine.sokoban import Collection, Level, Techniques, analyze, load_collection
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
        await until_shown(pilot, "Which box goes where")
        assert not board.scene.labels


async def test_it_opens_on_a_search_that_goes_wrong_and_draws_it():
    async with PuzzleApp([("article", ARTICLE)]).run_test(size=(80, 24)) as pilot:
        board, mode = pilot.app.query_one(Board), pilot.app.query_one(Watching)
        await pilot.press("n", "n", "a")
        await until_shown(pilot, "step 1/", "○ All-diff", "0 switches all")
        assert "0E" not in screen_text(pilot.app)
        await pilot.press("greater_than_sign")
        await until_shown(pilot, "●──0E──1C──2D ∅3", "3 tried")
        boxes = sorted(board.scene.position.boxes)
        assert [board.scene.labels[box].strip() for box in boxes] == ["E", "C", "D", "3", "4"]
        await pilot.press(*["greater_than_sign"] * 3)
        await until_shown(pilot, "●──0E──1C┬─2D ∅3", "└«2B──3D ∅4")
        await click_on(pilot, "2D ∅3")
        await until_shown(pilot, "Wipe-out", "●──0E──1C──2D ∅3")
        assert "2B" not in screen_text(pilot.app)
        await pilot.press("end")
        await until_shown(pilot, "2A──3D──4E ✓")
        assert mode.state.settings.techniques == Techniques()


async def test_a_click_switches_a_technique_for_as_long_as_the_level_is_open():
    async with PuzzleApp([("article", ARTICLE)]).run_test(size=(120, 40)) as pilot:
        await pilot.press("n", "n", "a")
        await until_shown(pilot, "What each", "○ MRV", "step 1/")
        await click_on(pilot, "MRV")
        await until_shown(pilot, "● MRV", "step 1/")
        await pilot.press("escape", "a")
        await until_shown(pilot, "● MRV", "step 1/")
        await pilot.press("n", "a")
        await until_shown(pilot, "ordered model", "step 1/")


async def test_a_deep_tree_keeps_the_search_in_view():
    level = Level(("#" * 34, "#@" + " " * 31 + "#", "# " + "*" * 30 + " #", "#" + " " * 32 + "#", "#" * 34))
    async with PuzzleApp([("row", Collection(title="Row", levels=(level,)))]).run_test() as pilot:
        await pilot.press("a")
        await until_shown(pilot, "step 1/")
        await pilot.press("0", "0")
        await until_shown(pilot, "● All-diff", "step 1/")
        await pilot.press("end")
        await until_shown(pilot, "29d ✓")


async def click_on(pilot, text):
    y, line = next(row for row in enumerate(screen_text(pilot.app).split("\n")) if text in row[1])
    await pilot.click(offset=(line.index(text), y))
