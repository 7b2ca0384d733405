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
