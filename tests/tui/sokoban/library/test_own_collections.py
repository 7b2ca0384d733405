from engine.sokoban import OwnLevels, load_collection, read_collection
from engine.store import Store
from tests.tui.driving import burst, screen_text, until
from tests.tui.sokoban.library.test_library_screen import corridor
from tui.app import PuzzleApp
from tui.sokoban.editor.editing import Editing


def held():
    return {one.title: [x.title for x in one.levels] for one in OwnLevels(Store()).stored().values()}


async def test_a_collection_is_made_filled_exported_and_deleted(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # Longer than any other test's, since the index outlasts a test.
    OwnLevels(Store()).add(*read_collection(corridor(23, "A") + corridor(24, "B")).levels)
    async with PuzzleApp([(":mine", OwnLevels(Store()).collection())]).run_test() as pilot:
        await burst(pilot, "e")
        await until(pilot, lambda: not pilot.app.query_one(Editing).query_one("_TwinWarning").busy)
        assert "Duplicates" not in screen_text(pilot.app)
        await burst(pilot, "escape", "o", "tab", "e", "x", "enter", "y", "ctrl+s")
        await burst(pilot, "v", "enter", *"Wharf", "enter", "c", "enter", *"wharf", "enter")
        assert held() == {"My levels": ["B"], "Wharf": ["A"]}  # a title is taken in any case
        await burst(pilot, "left", *"wharf")  # its row moves up once the game's place has been saved
        await burst(pilot, "ctrl+n", *"auth", "enter", *"Me", "enter")
        await burst(pilot, "ctrl+n", *"exp", "enter", "enter")
        file = load_collection("Wharf.sok")
        assert (file.title, file.author, [x.notes for x in file.levels]) == ("Wharf", "Me", ["x\ny"])
        await burst(pilot, "ctrl+n", *"del", "enter", "enter")
        assert held() == {"My levels": ["B"], "Wharf": ["A"]}
        await burst(pilot, "ctrl+n", *"del", "enter", "down", "enter")
        assert held() == {"My levels": ["B", "A"]}


def test_a_title_names_one_collection_as_a_source(cli):
    own, (first, second) = OwnLevels(Store()), read_collection(corridor(1, "Aa") + corridor(2, "Bb")).levels
    own.add(first, into=own.create("Long halls"))
    own.add(second)
    for source, shown in {"mine": [True, True], "mine:long halls": [True, False]}.items():
        assert [title in cli("sokoban", "list", source)[1] for title in ("Aa", "Bb")] == shown
    status, _, errors = cli("sokoban", "list", "mine:other")
    assert status == 2 and "only My levels, Long halls" in errors
