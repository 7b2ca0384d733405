from functools import partial

import pytest
from textual._xterm_parser import XTermParser
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import Input

from tests.tui.driving import burst, screen_text, until, until_shown
from tui.app import PuzzleApp
from tui.commands import Command, only_when
from tui.commands.table import entries
from tui.terminal.keyboard import TypeAheadApp
from tui.widgets.footer import Footer, fitting
from tui.widgets.help import HelpScreen
from tui.widgets.menu import KeyMenu


class Grid(Widget, can_focus=True):
    pass


class Modes(Vertical):
    def __init__(self):
        super().__init__(Grid(), Input())
        self.done, self.editing = [], False

    def commands(self):
        note = self.done.append
        yield from only_when(lambda: self.editing, [Command("Save", "s", "Save", partial(note, "save"))])
        yield Command("Solve", "s f5", "Solve it", partial(note, "solve"), footer=2)
        yield Command("Edit", "e", "Edit it", self.edit, when=lambda: not self.editing, footer=1)
        yield Command("Walk", "left", "Walk", partial(note, "left"))
        yield Command("Walk", "/", "Walk", partial(note, "slash"))
        yield Command("Rare", "", "A rare one", partial(note, "rare"))

    async def edit(self):
        self.editing = True


class Host(TypeAheadApp):
    def compose(self):
        self.modes = Modes()
        yield self.modes
        yield Footer()

    def commands(self):
        yield Command("More", "?", "Menu", lambda: KeyMenu.offer(self.screen), footer=1)


def footer(app):
    return screen_text(app).split("\n")[-1].strip()


async def send(pilot, sequence):
    """Bytes as a terminal sends them."""
    for event in XTermParser().feed(sequence):
        pilot.app.post_message(event)
    await burst(pilot)


async def test_a_key_runs_the_first_command_that_applies_unless_a_field_takes_it():
    async with Host().run_test() as pilot:
        app = pilot.app
        await until(pilot, lambda: footer(app) == "s Solve  e Edit  ? More")
        await burst(pilot, "s", "e", "s", "left", "/")
        assert app.modes.done == ["solve", "save", "left", "slash"]
        await until(pilot, lambda: footer(app) == "F5 Solve  ? More")
        await burst(pilot, "tab", "s", "left", "/", "f5")
        assert (app.focused.value, app.modes.done[4:]) == ("/s", ["solve"])


async def test_the_menu_and_the_footer_run_commands():
    async with Host().run_test() as pilot:
        await burst(pilot, "?")
        await until_shown(pilot, "s  Solve it", "A rare one", "← /  Walk")
        await burst(pilot, *"rare", "enter")
        await pilot.click(Footer, offset=(3, 0))
        await until(pilot, lambda: pilot.app.modes.done == ["rare", "solve"])


async def test_the_footer_drops_whole_commands_by_rank_and_keeps_the_menu():
    async with Host().run_test() as pilot:
        listed = entries(pilot.app.screen)
        names = {
            width: [entry.command.name for entry in fitting(listed, width)] for width in (23, 22, 14, 13, 1)
        }
        assert names == {
            23: ["Solve", "Edit", "More"],
            22: ["Edit", "More"],
            14: ["Edit", "More"],
            13: ["More"],
            1: ["More"],
        }
        for width, text in ((14, "e Edit  ? More"), (6, "? More"), (5, "?"), (1, "?")):
            await pilot.resize_terminal(width, 5)
            await until(pilot, lambda text=text: footer(pilot.app) == text)


PLACES = [
    *([], ["e", "escape"], ["c"], ["escape", "a"], ["escape", "e"], ["escape", "o"], ["escape", "M"]),
    *(["R"], [*"tea/rsn", "escape"], ["g"], ["f12"], ["escape", "f10"], ["enter"]),
]


async def test_no_screen_takes_the_global_keys():
    async with PuzzleApp().run_test() as pilot:
        app = pilot.app
        for keys in PLACES:
            await burst(pilot, *keys)
            if keys == ["R"]:
                await until_shown(pilot, "list: english")
            own = [entry for entry in entries(app.screen) if entry.owner is app]
            assert {*"SRTMQ", "question_mark"} <= {key for entry in own for key in entry.keys}, keys
            assert any("question_mark" in entry.arriving for entry in own), keys


async def test_plain_keys_do_what_function_keys_do_and_the_top_bar_shows_those_that_arrive():
    async with PuzzleApp().run_test() as pilot:
        app = pilot.app
        await until_shown(pilot, " S Sokoban", " R Ruzzle", "M Help", "Q Quit")
        await burst(pilot, "T", "M")
        assert isinstance(app.screen, HelpScreen) and not app.current_theme.dark
        await burst(pilot, *"RQST")
        assert app.focused.value == "QST"
        await until_shown(pilot, "F2 Sokoban", "^c Quit")
        await burst(pilot, "escape", "S")
        await until_shown(pilot, "1/155")
        await burst(pilot, "Q")
        await until(pilot, lambda: app.return_code == 0)


@pytest.mark.parametrize("ctrl_c", ["\x03", "\x1b[57442;5u\x1b[99;5u"])
async def test_ctrl_c_twice_in_a_row_quits_even_where_it_copies(ctrl_c):
    async with PuzzleApp().run_test(notifications=True) as pilot:
        app = pilot.app
        await burst(pilot, "R", *"tea", "shift+home")
        await send(pilot, ctrl_c)
        await until_shown(pilot, "ctrl+c again")
        await send(pilot, f"\x1b[F{ctrl_c}")
        assert (app.clipboard, app.return_code) == ("tea", None)
        await send(pilot, ctrl_c)
        await until(pilot, lambda: app.return_code == 0)


async def test_the_keypads_signs_under_the_kitty_protocol():
    async with PuzzleApp().run_test() as pilot:
        await send(pilot, "\x1b[57410;129;47u")
        await until_shown(pilot, "number or a title")
        await send(pilot, "\x1b[57413u\x1b[57412;129u\x1b[57411;129;42u\x1b[57410u")
        assert pilot.app.focused.value == "+-*/"
