import random
from string import ascii_lowercase

import pytest

from engine.ruzzle import Board, RankedBoard
from engine.store import Store
from tests.tui.driving import screen_text, until, until_shown
from tests.tui.ruzzle.driving import press, ready
from tui.app import PuzzleApp
from tui.ruzzle.optimizer.plot import Plot
from tui.ruzzle.optimizer.top_boards import TopBoards


@pytest.mark.parametrize(("rows", "columns"), [(4, 4), (5, 5), (6, 6), (8, 8), (3, 7)])
async def test_every_top_board_shows_whole_with_its_rows_apart(tmp_path, monkeypatch, rows, columns):
    draw = random.Random(rows).choices
    boards = tuple(
        RankedBoard(Board(tuple("".join(draw(ascii_lowercase, k=columns)) for _ in range(rows))), value, 123)
        for value in range(12_345, 12_335, -1)
    )
    monkeypatch.setattr("tui.ruzzle.optimizer.search.Search.top_boards", boards)
    (tmp_path / "few.txt").write_text("cat\ndog\n")
    Store().set_setting("ruzzle.size", f"{rows}x{columns}")
    async with PuzzleApp(word_list=str(tmp_path / "few.txt")).run_test(size=(80, 24)) as pilot:
        await ready(pilot)
        press(pilot.app, "z")
        await until_shown(pilot, "Top boards")
        top = pilot.app.query_one(TopBoards)

        def selected():
            x, y, width, height = top.region
            lines = [line[x : x + width - 1] for line in screen_text(pilot.app).split("\n")[y : y + height]]
            return sorted(" ".join(line[1:] for line in lines if line.startswith("▌")).split())

        for place in (0, 5, 9):
            top.action_jump(place)
            board = boards[place]
            whole = sorted([f"{board.value:,}", "×123", *map(str.upper, board.board.rows)])
            await until(pilot, lambda whole=whole: selected() == whole, seconds=5)
        plot = pilot.app.query_one(Plot)
        assert plot.size.width >= 16
        lines = screen_text(pilot.app).split("\n")
        assert lines[top.region.y][top.region.x - 1] == "▏"
        is_below = plot.region.y >= top.region.bottom  # when the panel has the tab's whole height
        assert is_below or lines[plot.region.y][plot.region.x] == "▏"
