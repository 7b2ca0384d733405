from dataclasses import replace

import pytest

from engine.ruzzle import STRATEGIES, Board, Constraints, Leaderboard, find_words, load_lexicon
from engine.ruzzle.preferences import Desk
from engine.store import Store
from tests.engine.ruzzle.oracle import solve
from tests.tui.driving import burst, screen_text, until, until_shown
from tests.tui.ruzzle.driving import press, ready
from tui.app import PuzzleApp
from tui.ruzzle.board.tiles import Tiles
from tui.ruzzle.optimizer.goal import Goal
from tui.ruzzle.optimizer.plot import lane_mark
from tui.ruzzle.optimizer.search import SearchStatus


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "few.txt"
    path.write_text("cat\ncats\nat\nset\ntes\nsex\ndog\n")
    return str(path)


async def next_field(pilot, label):
    press(pilot.app, "tab")
    await until_shown(pilot, f"▌{label}")


async def test_a_goal_is_checked_shown_and_kept_to(source):
    async with PuzzleApp(word_list=source).run_test(size=(80, 24)) as pilot:
        tab = await ready(pilot)
        press(pilot.app, "c")
        await until_shown(pilot, "▌Objective")
        press(pilot.app, "right")
        await until_shown(pilot, "(•) points")
        await next_field(pilot, "Lock")
        press(pilot.app, ".", "x")
        await next_field(pilot, "Exclude")
        press(pilot.app, "e", "g")
        await next_field(pilot, "Require")
        press(pilot.app, *"dog", "enter")
        await until_shown(pilot, "G, which is excluded")
        press(pilot.app, "backspace")
        await until_shown(pilot, " do ")
        press(pilot.app, "t", "enter")
        await until_shown(pilot, "most points · locked X at 1:2")
        press(pilot.app, "f5")
        await until_shown(pilot, "most points · anneal", "locked X at 1:2 · without EG · with DOT")
        await until(pilot, lambda: tab.state.search.top_boards)
        press(pilot.app, "W")
        await until_shown(pilot, "Required words", "▌DOT  ")
        tiles = pilot.app.screen.query_one(Tiles)
        assert [tiles.rows[row][column] for row, column in tiles.path] == list("DOT")
        boards, setup = tab.state.search.top_boards, tab.state.search.setup
    for ranked in boards:
        assert ranked.board[0, 1] == "x"
        assert not set("eg") & set(ranked.board.letters)
        assert ranked.value == sum(word.points for word in find_words(ranked.board, setup.lexicon))
    assert Leaderboard(Store(), setup.lexicon, objective="points").read()[0].value >= boards[0].value
    assert not Leaderboard(Store(), setup.lexicon).read()


async def test_a_range_on_a_shape_is_met_and_remembered(source):
    async with PuzzleApp(word_list=source).run_test(size=(80, 24)) as pilot:
        tab = await ready(pilot)
        press(pilot.app, "c")
        await until_shown(pilot, "▌Objective")
        await next_field(pilot, "Lock")
        press(pilot.app, "#")
        for label in ("Exclude", "Require", "Forbid"):
            await next_field(pilot, label)
        press(pilot.app, *"at")
        await next_field(pilot, "How many")
        press(pilot.app, *"30", "enter")
        await until_shown(pilot, "No board has exactly 30 words")
        press(pilot.app, "backspace", "enter")
        await until_shown(pilot, "exactly 3 words · locked # at 1:1")
        press(pilot.app, "f5")
        await until(pilot, lambda: tab.state.search.status is SearchStatus.FINISHED)
        board = tab.state.search.top_boards[0].board
    assert board[0, 0] == "."
    assert len(solve(board.rows, ["set", "tes", "sex", "dog"])) == 3
    assert not solve(board.rows, ["at"])
    assert not Leaderboard(Store(), load_lexicon(source)).read()
    assert Desk(Store()).goal.constraints == Constraints(
        locked={(0, 0): "."}, forbidden=("at",), between=(3, 3)
    )


async def test_a_races_boards_outlast_the_app_until_they_are_forgotten(source):
    async with PuzzleApp(word_list=source).run_test(size=(80, 24)) as pilot:
        tab = await ready(pilot)
        press(pilot.app, "v")
        await until_shown(pilot, "race · running", *(f"{lane_mark(n)} {s}" for n, s in enumerate(STRATEGIES)))
        press(pilot.app, "z", "z")
        await until_shown(pilot, "CPU time to reach")
        press(pilot.app, "f6")
        await until(pilot, lambda: tab.state.search.status is SearchStatus.STOPPED)
        boards = tab.state.search.top_boards
        await burst(pilot, "z")  # or the next start would be zoomed too
    async with PuzzleApp(word_list=source).run_test(size=(80, 24)) as pilot:
        tab = await ready(pilot)
        assert tab.state.search.top_boards == boards
        press(pilot.app, "z")
        await until_shown(pilot, "best found", boards[0].board.rows[0].upper())
        press(pilot.app, "delete")
        await until_shown(pilot, "▌Keep them")
        press(pilot.app, "down")
        await until_shown(pilot, "▌Forget them")
        press(pilot.app, "enter")
        await until_shown(pilot, "None yet.")
    assert not Leaderboard(Store(), load_lexicon(source)).read()


async def test_the_largest_board_and_long_constraints_show_on_a_small_screen(source):
    async with PuzzleApp(word_list=source).run_test(size=(80, 24)) as pilot:
        tab = await ready(pilot)
        board = Board(("catsdoge",) * 7 + ("xxxxxxxx",))
        locked = {(row, column): board[row, column] for row in range(8) for column in range(8)}
        setup = replace(tab.state.search.setup, size=(8, 8))
        tab.runner.set_problem(setup, Goal(constraints=Constraints(locked=locked, required=("cats",))))
        press(pilot.app, "z")
        await until_shown(pilot, "X X X X X X X X", "XXXXXXXX", "with CATS")
        assert screen_text(pilot.app).count("C A T S D O G E") == 7


async def test_a_larger_size_after_a_search_shows_none_of_its_boards(source):
    Store().set_setting("ruzzle.size", "2x2")
    async with PuzzleApp(word_list=source).run_test(size=(80, 24)) as pilot:
        tab = await ready(pilot)
        press(pilot.app, "s")
        await until(pilot, lambda: tab.state.search.progress.top)
        press(pilot.app, "u", *"size", "enter", *"5x5", "enter", "z")
        await until_shown(pilot, "Optimizer · 5x5", "None yet.")


async def test_a_search_outlasts_only_changes_that_leave_its_problem_equal(source, tmp_path):
    (tmp_path / "copy.txt").write_text((tmp_path / "few.txt").read_text())
    async with PuzzleApp(word_list=source).run_test(size=(80, 24)) as pilot:
        tab = await ready(pilot)
        press(pilot.app, "s")
        await until_shown(pilot, "running")
        tab.open_files([str(tmp_path / "copy.txt")])
        await until_shown(pilot, "list: copy.txt")
        assert tab.state.search.under_way
        press(pilot.app, "u", *"game", "enter", *"boggle", "enter")
        await until_shown(pilot, "Boggle 0/16")
        assert not tab.state.search.under_way


async def test_common_words_are_counted_only_with_a_list_that_rates_them(source, tmp_path):
    (tmp_path / "unrated.txt").write_text("zzt\ntzz\n")
    async with PuzzleApp(word_list=source).run_test(size=(80, 24)) as pilot:
        tab = await ready(pilot)
        press(pilot.app, "c", "right", "right", "enter")
        await until_shown(pilot, "Which board has the most common")
        tab.open_files([str(tmp_path / "unrated.txt")])
        await until_shown(pilot, "Which board has the most words")
        press(pilot.app, "c", "left", "enter")
        await until_shown(pilot, "This list rates no word as common")
