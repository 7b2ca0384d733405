import pytest
from textual import events

from engine.ruzzle import Constraints, Objective
from tests.tui.driving import burst, screen_text, until, until_shown
from tests.tui.ruzzle.driving import press
from tests.tui.ruzzle.test_game import choose_rule
from tui.app import PuzzleApp
from tui.ruzzle.board.entry import BoardInput
from tui.ruzzle.board.tile_picker import TilePicker
from tui.ruzzle.optimizer.goal import Goal
from tui.ruzzle.optimizer.search import SearchStatus
from tui.ruzzle.tab import RuzzleTab
from tui.ruzzle.words.word_list import WordList

BOARD = "CATSXXXEXXXXXXXX"


@pytest.fixture
def app(tmp_path):
    path = tmp_path / "[b]few.txt"
    path.write_text("cat\ncats\nat\nset\ntes\nsex\ndog\n")
    return PuzzleApp(word_list=str(path))


def traced(app):
    tiles = app.query_one(TilePicker)
    return "".join(tiles.rows[row][column] for row, column in tiles.path)


async def paste(pilot, text):
    await until(pilot, lambda: pilot.app.focused)
    pilot.app.post_message(events.Paste(text))


async def test_typing_gives_hints_then_words_that_can_be_traced(app):
    async with app.run_test(size=(80, 24)) as pilot:
        await until_shown(pilot, "[b]few.txt (7)")
        await paste(pilot, BOARD[:14])
        await until_shown(pilot, "2 to go", "C         A         T         S")
        await pilot.press("7")
        await until_shown(pilot, "at position 15 is not", BOARD[:14] + "7")
        await pilot.press("backspace", "x", "x")
        await until_shown(pilot, "6 words", "4 letters", "4 words", "CAT 6", "SEX 10")
        assert traced(app) == ""
        await pilot.press("escape")
        await until_shown(pilot, "C    →    A    →    T    →    S")
        await pilot.press("down", "right")
        await until(pilot, lambda: traced(app) == "SET")
        await pilot.click(WordList, offset=(2, 5))
        await until(pilot, lambda: traced(app) == "AT")
        await pilot.press("d")
        await until(pilot, lambda: "X" * 8 not in app.query_one(BoardInput).value.upper())
        assert len(app.query_one(BoardInput).value) == 16
        await until(pilot, lambda: traced(app) == "")


@pytest.mark.parametrize("key", ["tab", "down", "escape"])
async def test_after_enter_typing_starts_a_new_board_and_other_keys_go_to_the_words(app, key):
    async with app.run_test(size=(80, 24)) as pilot:
        await until_shown(pilot, "few.txt")
        await burst(pilot, *"do/gx", "enter", *"se/tx", "enter", key)
        assert app.query_one(BoardInput).value == "se/tx"
        assert app.focused is app.query_one(WordList)
        await until(pilot, lambda: traced(app) == "SET")


async def test_the_tiles_trace_only_a_word_that_is_chosen_and_listed(app):
    async with app.run_test(size=(80, 24)) as pilot:
        await paste(pilot, BOARD)
        await until_shown(pilot, "6 words")
        for keys, word in [
            (["down"], "CATS"),
            ("/sex", ""),
            (["enter"], "SEX"),
            (["/", *"zz", "enter"], ""),
            (["escape"], "CATS"),
        ]:
            await burst(pilot, *keys)
            await until(pilot, lambda word=word: traced(app) == word)
        await paste(pilot, "se/tx")
        await until_shown(pilot, "3 words")
        assert traced(app) == ""
        await burst(pilot, "right")
        await until(pilot, lambda: traced(app) == "SET")


async def test_the_board_and_the_goal_outlast_a_restart(app):
    goal = Goal(Objective.POINTS, Constraints(locked={(1, 2): "t"}, excluded="x", required=("cat",)))
    async with app.run_test(size=(80, 24)) as pilot:
        await until_shown(pilot, "few.txt")
        await choose_rule(pilot, "size", "3x3")
        await paste(pilot, "c3at/xxs/xxx")
        await until_shown(pilot, "CATS")
        tab = app.query_one(RuzzleTab)
        tab.runner.set_problem(tab.state.setup, goal)
        left = tab.state.board, tab.state.bonus
    app = PuzzleApp()
    async with app.run_test(size=(80, 24)) as pilot:
        await app.action_show("ruzzle")
        await until_shown(pilot, "CATS")
        state = app.query_one(RuzzleTab).state
        assert (state.board, state.bonus) == left
        assert (state.search.goal, state.search.size) == (goal, (3, 3))
        await burst(pilot, *"do")
        assert app.query_one(BoardInput).value == "do"


async def test_the_famous_board_pasted_as_four_lines(reference):
    app = PuzzleApp(word_list=str(reference / "words" / "twl06.txt"))
    async with app.run_test(size=(160, 50)) as pilot:
        await paste(pilot, "S E R O\r\nP I T S\r\nL A N E\r\nS E R G\r\n")
        await until_shown(pilot, "1,212 words", "twl06.txt", "10 letters", "21 words", "73 words")
        await pilot.press("escape", "end")
        await until_shown(pilot, "30 words")


async def test_a_missing_list_is_explained_and_can_be_replaced(tmp_path):
    (tmp_path / "other.txt").write_text("cats\n")
    app = PuzzleApp(word_list="nowhere.txt")
    async with app.run_test(size=(80, 24)) as pilot:
        await until_shown(pilot, "nowhere.txt", "F9 chooses", "Optimizer · Which board")
        await paste(pilot, BOARD)
        await pilot.press("f9")
        await until_shown(pilot, "Browse files")
        await paste(pilot, str(tmp_path / "other.txt"))
        await until(pilot, lambda: "Browse files" not in screen_text(app))
        await pilot.press("enter")
        await until_shown(pilot, "list: other.txt", "1 word", "CATS")


async def test_a_search_runs_pauses_loads_stops_and_resets(app):
    async with app.run_test(size=(80, 24)) as pilot:
        await until_shown(pilot, "few.txt")
        tab = app.query_one(RuzzleTab)
        press(app, "f5")
        await until(pilot, lambda: tab.state.search.top_boards)
        await until_shown(pilot, "running", "best found", "F5 Pause", "^r Reset")
        tried = tab.state.search.progress.evaluated
        press(app, "f2")
        await until(pilot, lambda: tab.state.search.progress.evaluated > tried)
        assert "best found" in screen_text(app)
        await until(pilot, lambda: "Top boards" not in screen_text(app))
        press(app, "f3", "c", "a")
        await until_shown(pilot, "14 to go")
        press(app, "f5")
        await until_shown(pilot, "paused", "F5 Resume", "^r Reset")
        press(app, "f6")
        await until_shown(pilot, "stopped", "F5 Find best")
        best = tab.state.search.top_boards[0]
        press(app, "ctrl+l")
        await until(pilot, lambda: len(app.query_one(WordList).words) == best.value > 0)
        assert app.query_one(BoardInput).value == best.board.letters.upper()
        press(app, "ctrl+r")
        await until_shown(pilot, "Which board has")
        assert tab.state.search.status is SearchStatus.IDLE


async def test_greedy_from_my_board_ends_no_worse(app):
    async with app.run_test(size=(80, 24)) as pilot:
        await paste(pilot, BOARD)
        await until_shown(pilot, "6 words")
        press(app, "f8")
        await until_shown(pilot, "weighted")
        press(app, "down", "down", "down")
        await until_shown(pilot, "▌greedy", "swaps two")
        press(app, "enter")
        await until_shown(pilot, "most words · greedy")
        press(app, "f7")
        await until_shown(pilot, "greedy · finished")
        assert app.query_one(RuzzleTab).state.search.progress.value >= 6


async def test_the_entry_takes_separators_and_the_tabs_letter_keys(app):
    async with app.run_test(size=(80, 24)) as pilot:
        await until_shown(pilot, "few.txt")
        for character in "dsxm/twbr iaei/catsaaaaaaaaaaaa":
            app.post_message(events.Key({"/": "slash", " ": "space"}.get(character, character), character))
        await until_shown(pilot, "iaei/catsaaaaaaaaaaaa")
        assert app.query_one(BoardInput).value.startswith("dsxm/twbr ")
