"""The `?` menu in every mode and on every screen, and the choices of view that outlast a run."""

from contextlib import asynccontextmanager

import pytest

from tests.promises.screen import User, ruzzle, sokoban
from tests.tui.driving import screen_text
from tui.app import PuzzleApp
from tui.commands import Command, Topic
from tui.commands.menu import first_page, found, items
from tui.commands.table import Entry, entries
from tui.ruzzle.state import Zoom
from tui.sokoban.modes.replaying import Replaying
from tui.sokoban.tab import MODES


@asynccontextmanager
async def opened():
    async with PuzzleApp().run_test(size=(80, 24)) as pilot:
        yield User(pilot.app)


def check_menu(listed, place):
    page = first_page(items(listed))
    assert len(page) <= 20, place
    reached = [command for item in page for command in item.commands()]
    every = items(listed)
    for entry in listed:
        command = entry.command
        if command.sentence and "question_mark" not in entry.keys:
            assert any(each.run == command.run for each in reached), (place, command.name)
            hits = found(every, command.sentence)
            assert any(each.run == command.run for item in hits for each in item.commands()), command.name


def cut_at_80_columns(page):
    room = 80 - len("│ ▌Actions    │") - max(len(item.keys) for item in page)
    cut = [item.label for item in page if item.command and len(item.label) > room]
    return cut + [label for item in page if item.items for label in cut_at_80_columns(item.items)]


def first_hit(app, typed):
    return next(found(items(entries(app.screen)), typed)[0].commands())


def whereabouts(app):
    return [type(each).__name__ for each in (app.screen, app.focused, sokoban(app).mode)]


# The keys from one place to the next, and the screen, widget or mode that they lead to.
SOKOBAN = [
    *(("", "Playing"), ("c", "Pointing"), ("escape i", "Hinting"), ("escape s", "Replaying")),
    *(("escape P", "Reversing"), ("c", "Reversing"), ("escape escape a", "Watching")),
    *(("escape e", "Editing"), ("v", "Editing"), ("m", "Editing"), ("escape escape escape", "Playing")),
    *(("V", "SolutionsDialog"), ("escape t", "Picker"), ("escape o", "LibraryScreen")),
    *(("tab", "LibraryScreen"), ("escape f1", "HelpScreen"), ("escape ?", "KeyMenu")),
]
RUZZLE = [
    *(("R 'tea/rsn/oil'", "BoardInput"), ("escape", "WordList"), ("g", "TilePicker")),
    *(("escape y", "InsightScreen"), ("escape c", "GoalDialog"), ("escape +", "RulingsDialog")),
    *(("escape f12", "ProofScreen"), ("escape f10", "PracticeScreen")),
    *(("enter", "PracticeScreen", "End round"), ("f6", "PracticeScreen", "Replay"), ("f9", "ProgressScreen")),
]


@pytest.mark.parametrize("tour", [SOKOBAN, RUZZLE], ids=["sokoban", "ruzzle"])
async def test_every_place_has_at_most_twenty_lines_from_which_each_command_is_reached(tour):
    async with opened() as user:
        app = user.app
        for keys, place, *shown in tour:
            await user.press(keys, *shown)
            await user.wait(lambda place=place: place in whereabouts(app), place)
            check_menu(entries(app.screen), keys)
            if tour is SOKOBAN:
                assert not cut_at_80_columns(first_page(items(entries(app.screen)))), keys


async def test_so_have_the_modes_that_last_only_while_a_job_runs():
    async with opened() as user:
        tab = sokoban(user.app)
        for mode in MODES:
            playing, tab.mode = tab.mode, tab.mode_of(mode)
            if mode.__name__ not in dict.fromkeys(place for _, place in SOKOBAN):
                check_menu(entries(user.app.screen), mode)
            tab.mode = playing


@pytest.mark.parametrize("topics", [[Topic.ACTIONS], list(Topic)])
def test_any_number_of_commands_fit(topics):
    for count in range(0, 90, 7):
        commands = [
            Command(f"C{n}", "", f"Do {n}", lambda: None, topic=topics[n % len(topics)], footer=n % 4)
            for n in range(count)
        ]
        check_menu([Entry(None, command, (), ()) for command in commands], count)


async def test_the_words_that_people_use_find_the_command():
    async with opened() as user:
        wanted = {
            **{"record": "V", "high scores": "V", "undo": "u", "theme": "T", "change the colours": "T"},
            **{"language": "R", "fullscreen": "F", "exit": "Q", "rotate": ")", "stuck": "i", "F": "F"},
        }
        assert {typed: first_hit(user.app, typed).keys[0] for typed in wanted} == wanted
        assert "lesson" in first_hit(user.app, "lesson").sentence.lower()
        settings = found(items(entries(user.app.screen)), "setting")
        assert {*"TFdx"} <= {command.keys[0] for item in settings for command in item.commands()}
        assert not found(items(entries(user.app.screen)), "zebra")
        await user.press("R", "F4 New board")
        wanted = {"record": "p", "undo": "<", "dictionary": "w", "sort": "o", "random": "d", "lesson": "p"}
        assert {typed: first_hit(user.app, typed).keys[0] for typed in wanted} == wanted
        assert {first_hit(user.app, typed).keys[0] for typed in ("language", "setting")} <= {*"uw"}


async def test_the_first_page_shows_whole_and_a_line_opens_the_page_below():
    async with opened() as user:
        await user.press("?", "Actions", "u Undo a move", "App .*Quit")
        view = next(n for n, item in enumerate(user.app.screen.first_page) if item.topic is Topic.VIEW)
        await user.press("down " * view + "enter", "Menu ▸ View", "T Dark or light")
        await user.press("escape", "▌View", r"Full screen, [\w ,]*, … +▸")
        await user.press("'mirror' enter", "Menu ▸ Turn or mirror", r"\| Mirror")
        assert screen_text(user.app).count("\n│") == 1 + 4, "the field and four lines, with no empty ones"
        await user.press("down down enter")
        await user.wait(lambda: sokoban(user.app).view.board.symmetry.mirrored, "a mirrored view")
        assert "Menu" not in screen_text(user.app)


async def test_every_choice_of_view_outlasts_the_run():
    def choices(app):
        tab = sokoban(app)
        speed = tab.mode_of(Replaying).speed
        return tab.query_one("#side").display, tab.view.board.dense, tab.view.numbers_shown, speed

    library = "● unsolved", "size up to 10", r"boxes 3\+", "· difficulty"
    async with opened() as user:
        await user.press("")
        before = choices(user.app)
        await user.press("o f6 f7 '-10' enter f8 '3+' enter f4", *library)
        await user.press("escape F D # s", "Play from here")
        await user.press("- escape R escape z")
        await user.wait(
            lambda: user.fact("tab") == "ruzzle" and ruzzle(user.app).state.zoom is Zoom.OPTIMIZER, "z"
        )
        await user.press("f2", "Microban")
        chosen = choices(user.app)
        assert all(old != new for old, new in zip(before, chosen, strict=True))
    async with opened() as user:
        await user.wait(lambda: choices(user.app) == chosen, chosen)
        await user.press("o", *library, "Microban 2 ")
        assert "Microban 1 " not in screen_text(user.app).split("Collections")[1]
        await user.press("escape R", "Find best")
        assert ruzzle(user.app).state.zoom is Zoom.OPTIMIZER
