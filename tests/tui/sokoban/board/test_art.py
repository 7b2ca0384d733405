import subprocess
import sys
from itertools import chain, combinations, product

import pytest
from rich.cells import cell_len
from textual import events

from engine.sokoban import Level, analyze, goal_names, load_collection
from engine.sokoban.play.symmetry import SYMMETRIES
from tests.tui.driving import screen_text, until, until_shown
from tests.tui.sokoban.board.test_mouse import ROOM, app_on, mouse
from tui.sokoban.board.art import SIDES, SPRITES
from tui.sokoban.board.board import Board
from tui.sokoban.board.painter import Look, Painter
from tui.sokoban.board.projection import FULL_SCALES, Projection, Scale
from tui.sokoban.board.renderer import column_ruler, drawing, row_ruler
from tui.sokoban.board.scene import DEAD_TILES, Tile, shared_letters

SCALES = (Scale.NARROW, *FULL_SCALES)
PIECES = (Tile.FLOOR, Tile.WALL, Tile.BOX, Tile.BOX_HOME, Tile.GOAL, Tile.PLAYER)


@pytest.fixture
def colours(monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")


def shape(painter, look, scale):
    return tuple("".join(cell.text for cell in row) for row in painter.cells(look, scale))


def grey(colour):
    return sum(part * weight for part, weight in zip(colour, (0.299, 0.587, 0.114), strict=True))


def test_every_drawing_fills_its_square_exactly():
    assert all(len(rows) == side for (_, side), rows in SPRITES.items())
    for tile, scale, plain, label in product(Tile, SCALES, (False, True), ("", "A", "12AB", "1234567890")):
        lines = shape(Painter(plain=plain), Look(tile, label), scale)
        assert [cell_len(line) for line in lines] == [scale.columns] * max(scale, 1)


@pytest.mark.parametrize("scale", SCALES)
def test_without_colour_tiles_differ_by_shape_and_dead_squares_share_one_mark(scale):
    painter = Painter(plain=True)
    tiles = [*PIECES, Tile.PLAYER_ON_GOAL, Tile.DEAD, Tile.FROZEN, Tile.FROZEN_HOME, Tile.AT_FAULT]
    tiles += [Tile.CHOSEN_BOX, Tile.CHOSEN_GOAL, Tile.REACH, Tile.REACH_GOAL, Tile.REACH_DEAD]
    assert len({shape(painter, Look(tile), scale) for tile in tiles}) == len(tiles)
    lettered = (Tile.BOX, Tile.BOX_HOME, Tile.GOAL)
    assert len({shape(painter, Look(tile, "A"), scale) for tile in lettered}) == len(lettered)
    assert {"".join(shape(painter, Look(tile), scale)).strip() for tile in DEAD_TILES} == {"·"}


@pytest.mark.parametrize("dark", [True, False])
def test_in_grey_the_sprites_differ_in_many_pixels(dark):
    for side, pair in product(SIDES, combinations(PIECES, 2)):
        one, other = (chain(*Painter(dark).pixels(Look(tile), side)) for tile in pair)
        unlike = sum(abs(grey(a) - grey(b)) > 25 for a, b in zip(one, other, strict=True))
        assert unlike >= (side * side // 4 if Tile.GOAL not in pair else side), (side, pair)


def test_the_player_has_a_drawing_for_each_way():
    for scale, plain in product(FULL_SCALES, (False, True)):
        ways = [Painter(plain=plain).cells(Look(Tile.PLAYER, facing=way), scale) for way in "lurd"]
        assert all(one != other for one, other in combinations(ways, 2))


def test_the_painter_needs_no_textual():
    code = "import sys, tui.sokoban.board.painter; sys.exit('textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_each_letter_is_on_one_goal_and_on_the_box_that_goes_there():
    for level in load_collection("microban").levels[:20]:
        deliveries = analyze(level).assignment
        letters, names = shared_letters(level, deliveries), goal_names(level)
        assert all(letters[delivery.box] == names[delivery.goal] for delivery in deliveries)
        assert all(letters[goal] == names[goal] for goal in level.goals - level.start.boxes)


def test_rulers_give_the_levels_own_coordinates_in_every_view():
    level = Level(("#" * 13,) * 12)
    for symmetry, scale in product(SYMMETRIES, FULL_SCALES[1:]):
        projection = Projection(level, scale, symmetry)
        for square in product(range(12), range(13)):
            region = projection.region_of(square)
            beside = int("".join(row_ruler(projection, y) for y in region.line_range))
            above = int("".join(column_ruler(projection).get(x, "") for x in region.column_range))
            assert square == ((above, beside) if symmetry.transposed else (beside, above))


async def test_the_board_letters_its_box_faces_the_last_move_and_names_what_is_pointed_at(colours):
    async with app_on("\n".join([*ROOM.split("\n")[:4], *["#     #"] * 8, "#######"])).run_test() as pilot:
        await until_shown(pilot, "☻▾A▐  ◇A", "0 1 2 3 4 5 6", "☻▾ you", "A▐ box")
        await pilot.press("right")
        await until_shown(pilot, "☻▸A▐◇A")
        await pilot.press("left", "up", "u")
        await until_shown(pilot, "◂☻  A▐◇A")
        assert "corner" not in screen_text(pilot.app)
        await mouse(pilot, events.MouseMove, (1, 1))
        await until_shown(pilot, "(1,1) dead: a corner")
        await pilot.press("c")
        board = pilot.app.query_one(Board)
        await until(pilot, lambda: board.pointed_at.startswith("({},{})".format(*board.scene.cursor)))


async def test_the_legend_shows_sprites_beside_a_board_of_sprites(colours):
    async with app_on(ROOM).run_test() as pilot:
        await until_shown(pilot, " you")
        legend = pilot.app.query_one("Legend")
        for y, line in enumerate(drawing(Painter(), Look(Tile.BOX, "A"), Scale.MEDIUM)):
            assert set(line) <= set(legend.render_line(y))
