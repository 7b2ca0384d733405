import pytest
from PIL import Image, ImageFont

from docs.pictures import HEIGHT, WIDTH, save_animation, shape

FONT = ImageFont.load_default(15)
EDGES = {
    "u": (WIDTH // 2, 0),
    "d": (WIDTH // 2, HEIGHT - 1),
    "l": (0, HEIGHT // 2),
    "r": (WIDTH - 1, HEIGHT // 2),
}
LINES = "─lr │ud ━lr ┃ud ╭dr ╮dl ╰ur ╯ul ┌dr ┘ul ├udr ┤udl ┬dlr ┴ulr ┼udlr ┝udr ╴l"


@pytest.mark.parametrize("line", LINES.split())
def test_a_line_reaches_the_middle_of_just_the_edges_that_it_joins(line):
    ink = shape(line[0], FONT)
    assert {edge for edge, point in EDGES.items() if ink.getpixel(point)} == set(line[1:])


@pytest.mark.parametrize("pair", ["▀▄", "▌▐", "▘▟", "▝▙", "▖▜", "▗▛", "▚▞", "▔▇", "▉▕", "█ "])
def test_opposite_blocks_cover_a_cell_once(pair):
    first, second = (shape(sign, FONT).tobytes() for sign in pair)
    assert {a + b for a, b in zip(first, second, strict=True)} == {255}


def test_the_animation_keeps_its_frames_colours_and_times(tmp_path):
    frames = [((21, 23, 32), 200), ((240, 176, 84), 1500)]
    save_animation([(Image.new("RGB", (9, 9), colour), time) for colour, time in frames], tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as film:
        for index, frame in enumerate(frames):
            film.seek(index)
            assert (film.convert("RGB").getpixel((4, 4)), film.info["duration"]) == frame
