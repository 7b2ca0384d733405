import re
from itertools import pairwise, product

import pytest
from hypothesis import given, settings, strategies as st
from textual.geometry import Offset, Size

from engine.sokoban import Level, load_collection, read_collection
from engine.sokoban.play.symmetry import SYMMETRIES
from tests.tui.driving import screen_text, until, until_shown
from tui.app import PuzzleApp
from tui.sokoban.board.arrangement import FULL_SIDE, SLIM_SIDE, share_columns
from tui.sokoban.board.board import Board
from tui.sokoban.board.painter import Look, Painter
from tui.sokoban.board.projection import FULL_SCALES, Projection, Scale, fit
from tui.sokoban.board.scene import Tile


def room(width, height):
    inside = ["@$ .", " $ ."] + [""] * (height - 4)
    return ["#" * width, *(f"#{row:<{width - 2}}#" for row in inside), "#" * width]


def app_on(*levels):
    return PuzzleApp([("test", read_collection("\n\n".join("\n".join(rows) for rows in levels)))])


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.integers(6, 100),
    st.integers(4, 60),
    st.integers(8, 60),
    st.sampled_from([FULL_SCALES, tuple(Scale)]),
    st.sampled_from([SLIM_SIDE, FULL_SIDE]),
)
def test_a_wider_terminal_never_gives_the_grid_less(width, height, rows, scales, least_side):
    level, widths = Level(tuple(room(width, height))), range(20, 260)
    shares = [share_columns(level, Size(total, rows), scales, least_side=least_side) for total in widths]
    assert [sum(share) for share in shares] == list(widths)
    assert all(narrower.board <= wider.board for narrower, wider in pairwise(shares))


@pytest.mark.parametrize("scale", Scale)
def test_squares_and_cells_map_to_each_other(scale):
    for symmetry in SYMMETRIES:
        projection = Projection(Level(tuple(room(7, 5))), scale, symmetry)
        cells = {cell: projection.squares_at(*cell) for cell in product(*map(range, projection.size))}
        for square in product(range(5), range(7)):
            region = projection.region_of(square)
            showing = [cell for cell, squares in cells.items() if square in squares]
            assert showing == list(product(region.column_range, region.line_range)) != []


@pytest.mark.parametrize("size", [Size(80, 18), Size(110, 30), Size(120, 30), Size(160, 44)])
def test_every_sasquatch_level_fits_with_full_tiles(size):
    for level in load_collection("sasquatch").levels:
        grid = Size(share_columns(level, size, tuple(Scale)).board - 2, size.height)
        assert fit(level, grid, FULL_SCALES).fits(grid)


async def test_a_slim_side_keeps_the_counts_and_a_key_hides_it():
    async with app_on(room(30, 18)).run_test(size=(80, 24)) as pilot:
        await until_shown(pilot, "Pushes     0", "Box → goal", "B (2,2)")
        assert "0▒▒▒2▒▒▒4" in screen_text(pilot.app) and "17" + "▒" * 58 in screen_text(pilot.app)
        await pilot.press("tab", "F", "right")
        await until_shown(pilot, "1 push, 1 move")
        assert "Box → goal" not in screen_text(pilot.app)
        await pilot.press("i")
        await until_shown(pilot, "Push the box")
        await pilot.press("escape", "F")
        await until_shown(pilot, "Pushes     1")


async def test_a_level_too_large_is_drawn_denser_or_scrolls(monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")
    async with app_on(room(36, 18), room(40, 30)).run_test(size=(80, 24)) as pilot:
        board = pilot.app.query_one(Board)
        await until_shown(pilot, "☻□ ◇", "☻ you")
        await pilot.press("F")
        await until_shown(pilot, "▄" * 70)
        await pilot.press("F", "n")
        await until(pilot, lambda: screen_text(pilot.app).count("▀" * 40) == 15)
        top = next(line for line in board.render_lines(board.size.region) if "▀" in line.text)
        wall, box = (Painter().dot(Look(tile)) for tile in (Tile.WALL, Tile.BOX))
        assert (wall, box) in [(part.style.color.triplet, part.style.bgcolor.triplet) for part in top]
        await pilot.press("D")
        await until(pilot, lambda: board.max_scroll_y and "☻▾" in screen_text(pilot.app))


async def test_without_colour_no_square_is_told_by_colour_alone(monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("NO_COLOR", "1")
    async with app_on(room(40, 30)).run_test(size=(80, 24)) as pilot:
        await until_shown(pilot, "▒1☻▾[", "  ◇A")


@pytest.mark.parametrize("sides", [(30, 18), (120, 110)])
async def test_a_level_that_leaves_no_room_has_rulers_too(sides):
    width, height = sides
    rows = room(width, height)
    rows[1], rows[-2] = rows[1].replace("@", " "), rows[-2][:-2] + "@#"
    async with app_on(rows).run_test(size=(80, 24)) as pilot:
        board = pilot.app.query_one(Board)
        await until(pilot, lambda: any("☻" in line.text for line in board.render_lines(board.size.region)))
        lines = [line.text for line in board.render_lines(board.size.region)]
        assert next(line for line in lines if "☻" in line).startswith(str(height - 2))
        numbers = list(re.finditer(r"\d+", lines[0]))
        assert len(numbers) > 5
        assert all(board.square_at(Offset(each.start(), 1))[1] == int(each[0]) for each in numbers)


async def test_the_level_list_stays_while_it_is_browsed():
    async with app_on(room(7, 5), room(30, 18)).run_test(size=(120, 36)) as pilot:
        await pilot.press("shift+tab", "down")
        await until_shown(pilot, "2/2", "0 of 2 solved")
        await pilot.press("escape")
        await until(pilot, lambda: "0 of 2 solved" not in screen_text(pilot.app))


async def test_the_grid_labels_its_boxes_as_the_assignment_does():
    async with app_on(room(18, 12)).run_test(size=(80, 24)) as pilot:
        board = pilot.app.query_one(Board)
        await pilot.press("b")
        await until_shown(pilot, "☻▾#A→ ◎A", "[B  ◇B", "B (2,2) → (2,4)")
        await pilot.press("escape")
        await until_shown(pilot, "☻▾[A")
        await pilot.press("number_sign", *"jjlk")
        await until(pilot, lambda: board.scene.labels == {(1, 2): "0", (2, 2): "1"})
        await pilot.press(*"hkl")
        await until_shown(pilot, "☻▸[1", "Box 1 ")
