import gzip
import re
import threading
import zipfile

import pytest
from textual import events

from engine.sokoban import Finder, OwnLevels, Progress, load_collection, read_collection
from engine.sokoban.library import indexer
from engine.sokoban.library.catalog import Catalog, open_source
from engine.sokoban.library.listing import Listing
from engine.store import Store
from tests.tui.driving import burst, screen_text, until, until_shown
from tui.app import PuzzleApp


def corridor(length, title):
    wall = "#" * (length + 5)
    return f"; {title}\n{wall}\n#@${' ' * length}.#\n{wall}\n\n"


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "levels/deep").mkdir(parents=True)
    heading = "Title: [b]Halls\nAuthor: Zoë\n\n"
    (folder.parent / "a.xsb").write_text(heading + corridor(1, "Short hall") + corridor(20, "Long hall"))
    whole = gzip.compress((corridor(3, "Whole") + "; more\n").encode())
    (folder / "cut.xsb.gz").write_bytes(whole[:-4])
    (folder / "bad.zip").write_bytes(b"PK\x03\x04 cut")
    return folder.parent


async def sees(pilot, pattern):
    await until(pilot, lambda: re.search(pattern, re.sub(" +", " ", screen_text(pilot.app))))


def own_levels():
    return [(level.title, level.author) for level in OwnLevels(Store()).levels()]


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_a_folder_is_listed_searched_filtered_and_played(folder, size):
    Progress(Store()).record(load_collection(folder / "a.xsb").level(1), "RR", Finder.PLAYER)
    async with PuzzleApp([open_source(str(folder))]).run_test(size=size) as pilot:
        await sees(pilot, r"1 file not read[\s\S]*▌\[b\]Halls Zoë 2 ━━━━┄┄┄┄ 50%")
        await burst(pilot, *"zoe", "f6")
        await sees(pilot, r"1 of 2[\s\S]*Long hall")
        assert "Short hall" not in screen_text(pilot.app)
        await burst(pilot, "f6", "f7", *"-10", "enter")
        await sees(pilot, r"size up to 10[\s\S]*✓ Short hall[\s\S]*[▀▄]{2}")
        await burst(pilot, "f8", "2", "enter")
        await until_shown(pilot, "Nothing matches")
        await burst(pilot, "f7", *"0+", "enter", "f8", *"0+", "enter", "escape", "o", *"duh", "enter")
        await until_shown(pilot, "44/155")
        await burst(pilot, "o", *"halls", "right", "down", "enter")
        await until_shown(pilot, "2/2 Long hall")


async def test_notices_and_unread_files_are_shown_and_a_folder_is_forgotten(folder):
    async with PuzzleApp().run_test(notifications=True) as pilot:
        pilot.app.post_message(events.Paste(str(folder)))
        await until_shown(pilot, "1 file not read", "damaged zip")
        pilot.app.clear_notifications()
        await burst(pilot, *"bad", "enter")
        await until_shown(pilot, "bad.zip", "esc close")
        await burst(pilot, "escape", "ctrl+u", *"whole")
        await until_shown(pilot, "! the gzip file is cut short")
        await burst(pilot, "enter")
        await until_shown(pilot, "1/1 Whole", "cut: the gzip file is cut short")
        await burst(pilot, "o", "delete", "down", "enter")
        await until_shown(pilot, "14 collections")
        assert Progress(Store()).collections() == {}


async def test_a_level_is_played_while_the_rest_is_indexed(folder, monkeypatch):
    def load_slowly(source):
        if source.endswith(".gz"):
            go_on.wait(30)
        return load_collection(source)

    go_on = threading.Event()
    monkeypatch.setattr(indexer, "load_collection", load_slowly)
    async with PuzzleApp([open_source(str(folder))]).run_test() as pilot:
        await until_shown(pilot, "indexing", "Short hall")
        await burst(pilot, "enter")
        await until_shown(pilot, "indexing", "1/2 Short hall")
        go_on.set()
        await until(pilot, lambda: "indexing" not in screen_text(pilot.app))


@pytest.mark.parametrize(("kept", "opened"), [(2, "3/155"), (999, "155/155")])
async def test_the_place_is_kept_while_the_list_lags_behind_the_index(monkeypatch, kept, opened):
    catalog = Catalog(Store(), ())
    catalog.keep_place("microban", kept)
    catalog.keep_place("sasquatch", 0)
    monkeypatch.setattr(Listing, "stale", property(lambda listing: not listing.collections))  # filled once
    async with PuzzleApp().run_test() as pilot:
        await until_shown(pilot, "1/50 Sasquatch")
        await burst(pilot, "o")
        await until(pilot, lambda: "microban" in catalog.index.collections())
        await burst(pilot, *"microban", "enter")
        await until_shown(pilot, f"{opened} Microban")


async def test_a_typed_folder_and_a_zip_open_and_the_place_in_a_member_is_kept(tmp_path):
    with zipfile.ZipFile(tmp_path / "pack.zip", "w") as archive:
        archive.writestr("x/first.xsb", corridor(1, "Alpha"))
        archive.writestr("x/second.xsb", corridor(2, "Beta") + corridor(3, "Gamma"))
    async with PuzzleApp().run_test() as pilot:
        await burst(pilot, "o")
        pilot.app.post_message(events.Paste(str(tmp_path)))
        await until_shown(pilot, "▌Open this folder")
        await burst(pilot, "enter")
        await until_shown(pilot, "▌first", "16 collections", "Alpha")
        await burst(pilot, *"gamma")
        await until_shown(pilot, "1 of 2")
        await burst(pilot, "enter")
        await until_shown(pilot, "2/2 Gamma")
    async with PuzzleApp().run_test() as pilot:
        await until_shown(pilot, "2/2 Gamma")


async def test_my_levels_are_kept_in_order(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    levels = read_collection("".join(corridor(n, f"Hall {n}") for n in (1, 2, 3))).levels
    OwnLevels(Store()).add(*levels)
    async with PuzzleApp().run_test() as pilot:
        await burst(pilot, "o", *"my lev", "enter")
        await until_shown(pilot, "1/3 Hall 1")
        await burst(pilot, "o", "tab", "r", *"Porch", "enter", "J", " ", " ", "a", *"Me", "enter")
        assert own_levels() == [("Hall 2", ""), ("Porch", "Me"), ("Hall 3", "Me")]
        await burst(pilot, "end", "m", "1", "enter", " ", "down", " ", "t", "enter")
        assert [level.title for level in load_collection("My-levels.sok").levels] == ["Hall 3", "Porch"]
        await burst(pilot, "x")
        assert own_levels() == [("Hall 2", "")]
        await burst(pilot, "x")
        assert own_levels() == []
        await burst(pilot, "ctrl+z", "u")
        assert own_levels() == [("Hall 3", "Me"), ("Hall 2", ""), ("Porch", "Me")]


async def test_saving_over_a_level_even_after_a_restart():
    levels = read_collection(corridor(2, "First") + corridor(3, "Second")).levels
    OwnLevels(Store()).add(*levels)
    async with PuzzleApp().run_test() as pilot:
        await burst(pilot, "o", *"my lev", "enter")
        await until_shown(pilot, "1/2 First")
        await burst(pilot, "e", "right", "right", "p", "left", "x", "right", "right", "b")
    async with PuzzleApp().run_test() as pilot:
        await burst(pilot, "e", "enter", "s")
        await until_shown(pilot, "Save over First")
        await burst(pilot, "enter", "enter")
        await until_shown(pilot, "1/2 First")
        first, second = OwnLevels(Store()).levels()
        assert (first.rows[1], second) == ("#  @$.#", levels[1])
        await burst(pilot, "o", "ctrl+z")
        assert OwnLevels(Store()).levels() == levels


async def test_many_files_are_read_by_other_processes(tmp_path, monkeypatch):
    for number in range(12):
        (tmp_path / f"{number}.xsb").write_text(corridor(number, f"Hall {number}"))
    read_here = []
    monkeypatch.setattr(indexer, "_FILES_WITHOUT_PROCESSES", 0)
    monkeypatch.setattr(indexer, "load_collection", read_here.append)
    async with PuzzleApp([open_source(str(tmp_path))]).run_test() as pilot:
        await burst(pilot, *"hall")
        await until_shown(pilot, "12 found", "12 levels")
    assert not read_here


async def test_records_are_listed_filtered_and_proven_in_the_background(tmp_path):
    (file := tmp_path / "a.xsb").write_text(
        corridor(1, "Short hall") + corridor(2, "A hall with a long name")
    )
    Progress(Store()).record(load_collection(file).level(1), "RlrR", Finder.PLAYER)
    async with PuzzleApp([open_source(str(file))]).run_test(size=(160, 50)) as pilot:
        await sees(pilot, r"Short hall 4/2 4/2[\s\S]*A hall with a long name[\s\S]*1 of 2 solved · 4/2")
        await burst(pilot, "o")
        await until_shown(pilot, "1 of 2 solved: 4 moves, 2 pushes")
        await burst(pilot, "f10", *"prove moves", "enter")
        await until_shown(pilot, "1 can be improved · 1 proven")
        await burst(pilot, "f5", "down", "enter")
        await sees(pilot, r"1 found")
        assert "long name" not in screen_text(pilot.app)
        await burst(pilot, "escape")
        await sees(pilot, r"Short hall 4(/2)?→2(/2)?★[\s\S]*1 of 2 solved · 4/2")
        await sees(pilot, r"Moves 0 4 2 2")
