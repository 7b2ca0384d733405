"""Pictures are decoded, read back into boards, and compared with a plain replay."""

import json
from contextlib import closing
from io import BytesIO
from itertools import product
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from engine.sokoban import Finder, Level, Position, Progress, goal_names, load_collection
from engine.store import Store
from tui.sokoban.board.painter import Look, Painter
from tui.sokoban.board.scene import Scene, Tile
from tui.sokoban.pictures.canvas import Canvas
from tui.sokoban.pictures.files import gif, png
from tui.sokoban.pictures.scenes import Style, following, opening

LEVEL = load_collection("microban").level(2)
SOLUTION = "rddLruulDuullddR"
HALL = "#######\n#@$ . #\n#     #\n#######\n"
STEPS = {"l": (0, -1), "r": (0, 1), "u": (-1, 0), "d": (1, 0)}
MARKED = (Tile.CORNER, Tile.FROZEN, Tile.FROZEN_HOME, Tile.AT_FAULT)


@pytest.fixture
def picture(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: cli("sokoban", "picture", *arguments)


def replay(level, moves):
    boxes, player = level.start.boxes, level.start.player
    yield level.start
    for move in moves.lower():
        down, right = STEPS[move]
        player = player[0] + down, player[1] + right
        if player in boxes:
            boxes = boxes - {player} | {(player[0] + down, player[1] + right)}
        yield Position(boxes, player)


def seen(image, level, dark=True):
    """For each square, the tile whose art it shows, where nothing is written."""
    small = image.convert("RGB").resize((8 * level.width, 8 * level.height), Image.Resampling.NEAREST)
    spots = [(0, 0), (0, 3), (7, 1), (7, 7), (6, 3), (6, 6)]
    tiles = [
        Tile.WALL,
        Tile.OUTSIDE,
        Tile.FLOOR,
        Tile.GOAL,
        Tile.BOX,
        Tile.BOX_HOME,
        Tile.CORNER,
        Tile.FROZEN,
    ]
    looks = [*map(Look, tiles), Look(Tile.WALL, edge=True)]
    grounds = ("floor", "goal floor", "dead floor")
    looks += [Look(Tile.PLAYER, facing=way, ground=ground) for way, ground in product(STEPS, grounds)]
    art = {look: Painter(dark).pixels(look, 8) for look in looks}
    known = {tuple(pixels[y][x] for y, x in spots): look.tile for look, pixels in art.items()}
    return {
        (row, column): known[tuple(small.getpixel((8 * column + x, 8 * row + y)) for y, x in spots)]
        for row, column in product(range(level.height), range(level.width))
    }


def where(tiles, *wanted):
    return {square for square, tile in tiles.items() if tile in wanted}


def positions(name, level, dark=True):
    found = []
    with Image.open(name) as image:
        for frame in ImageSequence.Iterator(image):
            tiles = seen(frame, level, dark)
            (player,) = where(tiles, Tile.PLAYER)
            boxes = where(tiles, Tile.BOX, Tile.BOX_HOME, Tile.FROZEN)
            assert where(tiles, Tile.WALL) == level.walls
            assert where(tiles, Tile.GOAL, Tile.BOX_HOME) == level.goals - {player}
            found.append(Position(frozenset(boxes), player))
    return found


@pytest.mark.parametrize("options", ["", "--light --marks --assignment"])
@pytest.mark.parametrize("moves", [SOLUTION, "rddLL"])
def test_a_gif_plays_the_moves_and_a_png_shows_their_end(picture, moves, options):
    expected = list(replay(LEVEL, moves))
    for name, wanted in (("a.gif", expected), ("a.PNG", expected[-1:])):
        status, out, _ = picture(
            "microban", "--level", "2", moves, "--output", name, "--json", *options.split()
        )
        assert (status, json.loads(out)["solved"]) == (0, moves == SOLUTION)
        assert positions(name, LEVEL, dark=not options) == wanted


def test_each_frame_has_the_marks_of_a_still_picture():
    level, moves, style = Level(("########", "#@$ $..#", "#      #", "########")), "Rdrrl", Style(marks=True)
    frames = [
        seen(each, level) for each in ImageSequence.Iterator(Image.open(BytesIO(gif(level, moves, style))))
    ]
    assert (2, 1) in where(frames[0], Tile.CORNER)
    assert (where(frames[0], Tile.FROZEN), where(frames[1], Tile.FROZEN)) == (set(), {(1, 3), (1, 4)})
    for frame, position in zip(frames, replay(level, moves), strict=True):
        assert frame == seen(Image.open(BytesIO(png(level, position, style))), level)


def test_in_a_solution_each_box_ends_on_the_goal_of_its_letter():
    style = Style(assignment=True)
    start = opening(LEVEL, SOLUTION, style)
    *_, (end, _) = following(start, SOLUTION, style)
    assert sorted(start.letters[box] for box in LEVEL.start.boxes) == ["A", "B", "C"]
    assert end.letters == goal_names(LEVEL)


def test_letters_are_written_on_the_boxes_and_goals_alone():
    plain, lettered = (
        Image.open(BytesIO(png(LEVEL, LEVEL.start, Style(assignment=on)))) for on in (False, True)
    )
    squares = {(y, x): (64 * x, 64 * y, 64 * x + 64, 64 * y + 64) for y in range(7) for x in range(6)}
    plain, lettered = plain.convert("RGB"), lettered.convert("RGB")
    differing = {
        at for at, box in squares.items() if plain.crop(box).tobytes() != lettered.crop(box).tobytes()
    }
    assert differing == LEVEL.goals | LEVEL.start.boxes


@pytest.mark.parametrize("dark", [True, False])
def test_every_tile_with_any_letters_fits_one_palette(dark):
    level = Level(("#########", "#@ $$$*.#", "# *     #", "#########"))
    canvas = Canvas(level, Painter(dark), 32)
    marks = dict(zip([(1, 2), (1, 3), (1, 6), (1, 4)], MARKED, strict=True))
    for label in ("", "A", "g", "WM", "WMW"):
        letters = dict.fromkeys(level.goals | level.start.boxes, label)
        canvas.draw_all(Scene(level, level.start, marks, letters=letters))
    assert 30 < len(canvas.palette) // 3 < 200


def test_moves_are_read_as_verify_reads_them(picture):
    Path("moves.txt").write_text("Solution:\nr2dl r2u\nld2u2l2dr\n", encoding="utf-16")
    for name, moves in (("a.gif", SOLUTION), ("b.gif", "moves.txt")):
        assert picture("microban", "--level", "2", moves, "--output", name)[0] == 0
    assert Path("a.gif").read_bytes() == Path("b.gif").read_bytes()


def test_without_moves_a_png_is_the_start_and_a_gif_the_shortest_known_solution(picture):
    Path("hall.sok").write_text(f"{HALL}\nSolution\nduduRR\n\nSolution\nR\n\nSolution\nduRR\n")
    level = load_collection("hall.sok").level(1)
    for name, moves in (("a.png", ""), ("a.gif", "duRR")):
        assert picture("hall.sok", "--output", name)[0] == 0
        assert positions(name, level) == list(replay(level, moves))
    with closing(Store()) as store:
        Progress(store).record(Level(tuple(row[::-1] for row in level.rows)), "LL", Finder.PLAYER)
    assert picture("hall.sok", "--output", "twin.gif")[0] == 0
    assert positions("twin.gif", level) == list(replay(level, "RR"))


@pytest.mark.parametrize(
    ("board", "arguments", "words"),
    [
        (HALL, "--output a.jpg", ".png or .gif"),
        (HALL, "--output a.gif", "no known solution"),
        (HALL, "Ru --output a.png", "move 2 (u) walks into the wall"),
        (HALL, "* --output a.gif", "nothing to play"),
        (HALL, "Rx --output a.gif", "character 2"),
        (HALL, "5001(du) --output a.gif", "the limit is 10,000"),
        (HALL.replace(".", " "), "--output a.png", "1 box but 0 goals"),
        ("129#\n#@$.124-#\n129#\n", "--assignment --output a.png", "128x128"),
        ("40#\n#@$.36-#\n" + "#38*#\n" * 30 + "40#\n", "--assignment --output a.png", "1,141 boxes"),
        ("400#\n#@$395-.#\n" + "400#\n" * 40, "200R --marks --output a.gif", "the limit is 119"),
    ],
    ids=range(10),
)
def test_bad_input_is_named_and_nothing_is_written(picture, board, arguments, words):
    Path("level.sok").write_text(board)
    status, _, errors = picture("level.sok", *arguments.split())
    assert (status, words in errors, list(Path().glob("a.*"))) == (2, True, [])
