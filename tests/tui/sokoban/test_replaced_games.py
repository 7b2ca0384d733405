"""Whatever replaces a game keeps it."""

import pytest
from textual import events

from engine.sokoban import Collection, Level, Progress
from engine.sokoban.library.records.table import Records
from engine.store import Store
from tests.engine.sokoban.samples import as_solutions
from tests.tui.driving import burst, until
from tui.app import PuzzleApp
from tui.sokoban.modes.replaying import Replaying
from tui.sokoban.tab import SokobanTab

LEVEL = Level(("########", "#      #", "#@$  . #", "#      #", "########"), snapshots=as_solutions("RRR"))
MINE = "udRud"


def app():
    return PuzzleApp([("-", Collection((LEVEL,)))])


async def paste(pilot, text):
    pilot.app.post_message(events.Paste(text))
    await burst(pilot)


def snapshots():
    return [record.snapshot.moves for record in Records(Store()).of(LEVEL) if record.kind == "snapshot"]


@pytest.mark.parametrize(
    "way", ["v space [ enter", "v space [ . enter", "v ] enter", "V r", "V enter ] enter", "RRR", "u u dlu"]
)
async def test_it_is_kept_as_a_snapshot(way):
    async with app().run_test() as pilot:
        await paste(pilot, MINE)
        for step in way.split():
            await (paste if step in ("RRR", "dlu") else burst)(pilot, step)
    assert snapshots() == [MINE]


async def test_a_game_that_goes_on_needs_no_snapshot():
    async with app().run_test() as pilot:
        tab = pilot.app.query_one(SokobanTab)
        await paste(pilot, MINE)
        await paste(pilot, "ud")
        await burst(pilot, "s")
        await until(pilot, lambda: isinstance(tab.mode, Replaying))
        await burst(pilot, "]", ",", "enter")
    assert (snapshots(), Progress(Store()).resume_game(LEVEL).moves) == ([], f"{MINE}udR")


@pytest.mark.parametrize(
    ("keys", "hinted"),
    [("i i escape r", False), ("i i escape u", False), ("i up escape r", False), ("i escape", True)],
)
async def test_a_win_is_marked_with_hints_unless_it_began_again_from_the_start(keys, hinted):
    async with app().run_test() as pilot:
        await burst(pilot, *keys.split(), "right", "right", "right")
    assert [record.hinted for record in Records(Store()).of(LEVEL)] == [hinted]
