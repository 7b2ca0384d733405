from textual.app import App

from tests.tui.driving import screen_text, until_shown
from tui.ruzzle.board.tiles import Tiles, big_letter
from tui.theme import DARK


def test_no_two_big_letters_look_alike():
    assert len({big_letter(letter) for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZÑ"}) == 27


async def test_a_path_reads_without_colour():
    app = App()
    app.register_theme(DARK)
    app.theme = DARK.name
    async with app.run_test(size=(13, 5)) as pilot:
        await app.mount(tiles := Tiles())
        tiles.show(["AB", "CD"])
        tiles.trace([(0, 0), (0, 1), (1, 0), (1, 1)])
        await until_shown(pilot, "D⁴")
        assert screen_text(app).splitlines() == [
            "╭─────┬─────╮",
            "│  A¹ →  B² │",
            "├─────↙─────┤",
            "│  C³ →  D⁴ │",
            "╰─────┴─────╯",
        ]
        tiles.mark(dict.fromkeys("ABCD", 1), {})
        tiles.trace([(0, 0), (0, 1)])
        await until_shown(pilot, "│  A¹ →  B² │", "│  C  │  D  │")
        tiles.trace(())
        await until_shown(pilot, "│  A₁ │  B₁ │")


async def test_low_tiles_keep_the_steps_apart_from_the_letters():
    app = App()
    app.register_theme(DARK)
    app.theme = DARK.name
    async with app.run_test(size=(37, 7)) as pilot:
        await app.mount(tiles := Tiles())
        tiles.show(["ABCD", "HGFE", "IJKL"])
        tiles.mark(dict.fromkeys("ABCDEFGHIJKL", 10), {})
        tiles.trace([(row, column) for row in range(3) for column in range(4)[:: (-1) ** row]])
        await until_shown(pilot, " 9 I    → 10 J    → 11 K    → 12 L   ")
