import random
import re

import pytest
from textual import events

from engine.ruzzle import Board, explain_board
from tests.tui.driving import until, until_shown
from tests.tui.ruzzle.driving import press, ready
from tui.app import PuzzleApp
from tui.ruzzle.board.heat_map import HeatMap, heat_bands


def test_each_count_is_in_one_band_and_the_highest_is_the_hottest():
    chance = random.Random(1)
    for _ in range(300):
        counts = chance.choices(range(chance.choice([2, 5, 9, 3000])), k=chance.randint(1, 16))
        bands = heat_bands(counts)
        assert all(sum(count in band for band in bands.values()) == 1 for count in counts)
        assert max(counts) == bands[5 if any(counts) else 0][-1]


@pytest.mark.parametrize(("side", "size"), [(2, (80, 24)), (5, (80, 24)), (8, (80, 24)), (5, (160, 50))])
async def test_every_tile_has_the_colour_that_the_legend_gives_its_count(tmp_path, side, size):
    (path := tmp_path / "few.txt").write_text("at\ncat\ncats\nsat\nact\nacts\ntact\n")
    board = Board.from_letters("".join(random.Random(side).choices("cats", k=side**2)), columns=side)
    async with PuzzleApp(word_list=str(path)).run_test(size=size) as pilot:
        tab = await ready(pilot)
        pilot.app.post_message(events.Paste(str(board)))
        await until_shown(pilot, f"Ruzzle {side}x{side}")
        press(pilot.app, "y")
        await until_shown(pilot, "How many words use")
        await until(pilot, lambda: pilot.app.screen.query_one(HeatMap).size.height > side)
        heat = pilot.app.screen.query_one(HeatMap)
        *tiles, legend = (
            [
                (list(map(int, numbers)), part.style.bgcolor)
                for part in heat.render_line(y)
                for numbers in (re.findall(r"\d+", text) for text in re.findall(r"[\d–]+", part.text))
            ]
            for y in range(heat.size.height)
        )
        colours = {count: colour for ends, colour in legend for count in range(ends[0], ends[-1] + 1)}
        assert len(set(colours.values())) == len(legend)
        uses = explain_board(board, tab.state.setup.lexicon).uses
        drawn = [tile for line in tiles for tile in line]
        assert drawn == [([count], colours[count]) for row in uses for count in row]
