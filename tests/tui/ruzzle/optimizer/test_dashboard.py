from dataclasses import replace

import pytest
from textual import events

from engine.ruzzle import STRATEGIES, Board, Constraints, Leaderboard, find_words, load_lexicon
from engine.store import Store
from tests.tui.driving import screen_text, until, until_shown
from tui.app import PuzzleApp
from tui.ruzzle.canvas import Canvas
from tui.ruzzle.optimizer.dashboard import Dashboard, State
from tui.ruzzle.optimizer.goal import Goal
from tui.ruzzle.optimizer.history import Sample
from tui.ruzzle.optimizer.plot import Plot, lane_mark


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "few.txt"
    path.write_text("cat\ncats\nat\nset\ntes\nsex\ndog\n")
    return str(path)


async def press(pilot, *keys):
    """Pilot's own `press` waits for the process to idle, which a search never lets it."""
    for key in keys:
        pilot.app.post_message(events.Key(key, key if len(key) == 1 else None))


async def ready(pilot):
    await until(pilot, lambda: any(found.setup for found in pilot.app.query(Dashboard)))
    dashboard = pilot.app.query_one(Dashboard)
    dashboard.top.focus()
    await until(pilot, lambda: dashboard.top.has_focus)
    return dashboard


async def next_field(pilot, label):
    await press(pilot, "tab")
    await until_shown(pilot, f"▌{label}")


async def test_a_goal_is_checked_shown_and_kept_to(source):
    async with PuzzleApp(word_list=source).run_test(size=(80, 24)) as pilot:
        dashboard = await ready(pilot)
        await press(pilot, "c")
        await until_shown(pilot, "▌Objective")
        await press(pilot, "right")
        await until_shown(pilot, "(•) most points")
        await next_field(pilot, "Lock")
        await press(pilot, ".", "x")
        await next_field(pilot, "Exclude")
        await press(pilot, "e", "g")
        await next_field(pilot, "Require")
        await press(pilot, *"dog", "enter")
        await until_shown(pilot, "G, which is excluded")
        await press(pilot, "backspace")
        await until_shown(pilot, " do ")
        await press(pilot, "t", "enter")
        await until_shown(pilot, "most points · anneal", "locked X at 1:2 · without EG · with DOT")
        await press(pilot, "f5")
        await until(pilot, lambda: dashboard.top.boards)
        boards, setup = dashboard.top.boards, dashboard.setup
    for ranked in boards:
        assert ranked.board[0, 1] == "x"
        assert not set("eg") & set(ranked.board.letters)
        assert ranked.value == sum(word.points for word in find_words(ranked.board, setup.lexicon))
    assert Leaderboard(Store(), setup.lexicon, objective="points").read()[0].value >= boards[0].value
    assert not Leaderboard(Store(), setup.lexicon).read()


async def test_a_races_boards_outlast_the_app_until_they_are_forgotten(source):
    async with PuzzleApp(word_list=source).run_test(size=(80, 24)) as pilot:
        dashboard = await ready(pilot)
        await press(pilot, "v")
        await until_shown(pilot, "race · running", *(f"{lane_mark(n)} {s}" for n, s in enumerate(STRATEGIES)))
        await press(pilot, "f6")
        await until(pilot, lambda: dashboard.state is State.STOPPED)
        boards = dashboard.top.boards
    async with PuzzleApp(word_list=source).run_test(size=(80, 24)) as pilot:
        dashboard = await ready(pilot)
        assert dashboard.top.boards == boards
        await until_shown(pilot, "best found", boards[0].board.rows[0].upper())
        await press(pilot, "delete")
        await until_shown(pilot, "▌Keep them")
        await press(pilot, "down")
        await until_shown(pilot, "▌Forget them")
        await press(pilot, "enter")
        await until_shown(pilot, "None yet.")
    assert not Leaderboard(Store(), load_lexicon(source)).read()


async def test_the_largest_board_and_long_constraints_show_on_a_small_screen(source):
    async with PuzzleApp(word_list=source).run_test(size=(80, 24)) as pilot:
        dashboard = await ready(pilot)
        board = Board(("catsdoge",) * 7 + ("xxxxxxxx",))
        locked = {(row, column): board[row, column] for row in range(8) for column in range(8)}
        setup = replace(dashboard.setup, size=(8, 8))
        dashboard.aim(setup, Goal(constraints=Constraints(locked=locked, required=("cats",))))
        await until_shown(pilot, "X X X X X X X X", "XXXXXXXX", "with CATS")
        assert screen_text(pilot.app).count("C A T S D O G E") == 7


def test_lines_that_run_together_each_show_their_mark():
    plot, canvas = Plot(), Canvas(26, 7)
    plot.samples = [Sample(tick, 900, 0, (900, 900, 900, 900, 100)) for tick in range(10)]
    plot.draw(canvas)
    lines = ["".join(character for character, _ in row) for row in canvas.cells]
    assert all(lane_mark(lane) in lines[0] for lane in range(4))
    assert [y for y, line in enumerate(lines) if lane_mark(4) in line] == [5]


async def test_a_larger_size_after_a_search_shows_none_of_its_boards(source):
    Store().set_setting("ruzzle.size", "2x2")
    async with PuzzleApp(word_list=source).run_test(size=(80, 24)) as pilot:
        dashboard = await ready(pilot)
        await press(pilot, "s")
        await until(pilot, lambda: dashboard.progress.top)
        await press(pilot, "u", *"size", "enter", *"5x5", "enter")
        await until_shown(pilot, "Optimizer · 5x5", "None yet.")
