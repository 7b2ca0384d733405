from contextlib import asynccontextmanager

import pytest

from engine.ruzzle import Board, Rules, load_lexicon
from tests.engine.ruzzle.oracle import lexicon_of
from tests.tui.driving import screen_text, until, until_shown
from tests.tui.ruzzle.driving import press
from tui.app import PuzzleApp
from tui.ruzzle.practice.screen import PracticeScreen
from tui.ruzzle.practice.tracing import TracingTiles
from tui.ruzzle.setup import Setup

BOARD = Board(("cat", "xxs", "qit"))
FEW = Setup("few", lexicon_of(["cat", "cats", "at", "sit", "dog"]), Rules(), (3, 3))


@asynccontextmanager
async def playing(setup, board, now=(0,), size=(80, 24)):
    async with PuzzleApp().run_test(size=size) as pilot:
        await until(pilot, lambda: pilot.app.focused)
        screen = PracticeScreen(setup, board, {}, store=pilot.app.store, study=print, clock=lambda: now[0])
        await pilot.app.push_screen(screen)
        await until_shown(pilot, "on the clock")
        press(pilot.app, "enter")
        await until_shown(pilot, "Type a word")
        yield pilot, screen, screen.query_one(TracingTiles)


async def test_a_typed_round_to_its_end_and_again():
    now = [0]
    async with playing(FEW, BOARD, now) as (pilot, screen, tiles):
        press(pilot.app, *"ca")
        await until(pilot, lambda: tiles.path == ((0, 0), (0, 1)))
        press(pilot.app, "t", "enter", *"atx", "backspace", "space", *"dog", "enter")
        await until_shown(pilot, "DOG not on the board", "8 points · 2 of 4 words")
        assert "CATS" not in screen_text(pilot.app)
        now[0] = 120
        await until_shown(pilot, "Time is up", "CATS", "50%", "44%")
        press(pilot.app, "Q", "down")  # typed too late, so it must not quit
        await until(pilot, lambda: screen.session.round.spell(tiles.path) == "sit")
        press(pilot.app, "tab")
        await until_shown(pilot, "Found (2)")
        press(pilot.app, "f5")
        await until_shown(pilot, "2:00", "0 of 4 words")
        assert "CAT" not in screen_text(pilot.app)


async def test_the_mouse_drags_and_clicks_words():
    async with playing(FEW, BOARD) as (pilot, _, tiles):
        width, height = tiles.size
        points = [(x, y) for x in range(width) for y in range(height)]
        spot = {tiles.square_at(*point): point for point in reversed(points)}
        await pilot.mouse_down(tiles, spot[0, 1])
        await pilot.hover(tiles, spot[0, 2])
        await pilot.mouse_up(tiles, spot[0, 2])
        await until_shown(pilot, "AT +2 points")
        for square in ((1, 2), (2, 1), (2, 2), (2, 2)):
            await pilot.click(tiles, spot[square])
        await until_shown(pilot, "SIT +3 points")


async def test_a_dealt_round_waits_for_help_and_leaves_cleanly():
    now = [0]
    setup = Setup("english", load_lexicon("english"), Rules(game="boggle"), (5, 6))
    async with playing(setup, None, now) as (pilot, screen, _):
        assert screen.session.round.board.size == (5, 6)
        press(pilot.app, "f1")
        await until_shown(pilot, "Find words before")
        now[0] = 500
        press(pilot.app, "escape")
        await until_shown(pilot, "3:00")
        press(pilot.app, "f6")
        await until_shown(pilot, "Ended after 0:00", "Missed, common")
        press(pilot.app, "f2")
        await until(pilot, lambda: len(pilot.app.screen_stack) == 1 and not screen.is_attached)


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_the_board_fills_half_the_height_with_the_field_just_under_it(size):
    async with playing(FEW, BOARD, size=size) as (pilot, screen, tiles):
        field = screen.query_one("WordInput")

        def tile_lines():
            x = tiles.size.width // 2
            return [tiles.region.y + y for y in range(tiles.size.height) if tiles.square_at(x, y)]

        await until(pilot, lambda: 0 < field.region.y - max(tile_lines()) <= 2, seconds=5)
        assert len(tile_lines()) >= size[1] // 2
        assert abs(field.region.center[0] - tiles.region.center[0]) <= 1
