"""No way of changing a board leaves it under its author's name."""

import pytest

from engine.sokoban import Collection, Draft, OwnLevels, Piece, load_collection, write_collection
from engine.sokoban.level import board_key
from engine.sokoban.library.drawings import Drawings
from engine.store import Store
from tests.tui.driving import burst, key_event, until, until_shown
from tui.app import PuzzleApp
from tui.sokoban.editor.editing import Editing
from tui.sokoban.editor.generating import Generating

LEVEL = load_collection("microban").level(2)
CREDIT = "Based on Microban 2 by David W. Skinner"


def is_derived(level):
    return level.rows != LEVEL.rows and not level.author and level.notes.split("\n").count(CREDIT) == 1


def test_a_drawing_has_its_author_only_while_it_is_the_same_board():
    draft = Draft(LEVEL)
    draft.put([(1, 1)], Piece.WALL)
    assert is_derived(draft.level)
    Drawings(Store()).keep("key", draft.level)
    again = Draft(Drawings(Store()).all()["key"])
    again.put([(1, 2)], Piece.WALL)
    assert is_derived(again.finished("Mine"))
    draft.undo()
    assert (draft.level, draft.level.notes) == (LEVEL, "")


def test_a_changed_drawing_of_store_format_3_loses_the_name_too():
    store = Store()
    for key, board in {"same": LEVEL.rows, "changed": LEVEL.rows[1:]}.items():
        store.set_entry("sokoban.drawings.v1", key, [LEVEL.title, LEVEL.author, "\n".join(board)])
        store.set_entry("sokoban.drawing-origins.v1", key, board_key(LEVEL))
    drawings = Drawings(store).all()
    assert is_derived(drawings["changed"]) and drawings["same"] == LEVEL


@pytest.mark.parametrize("over", [False, True])
async def test_a_level_made_harder(over):
    if over:
        OwnLevels(Store()).add(LEVEL)
    async with PuzzleApp([("-", Collection((LEVEL,)))]).run_test() as pilot:
        generating, editor = pilot.app.query_one(Generating), pilot.app.query_one(Editing)
        for key in ("e", "G", "enter"):
            pilot.app.post_message(key_event(key))
        await until(pilot, lambda: generating.best)
        pilot.app.post_message(key_event("enter"))
        await until_shown(pilot, "Accepted")
        await burst(pilot, "s", *["enter"] * (1 + over))
        (saved,) = OwnLevels(editor.state.store).levels()
    assert is_derived(saved)


@pytest.mark.parametrize("command", ["simplify", "generate --work 20 --seed 1"])
def test_a_level_that_a_command_has_changed(cli, tmp_path, command):
    source, out = tmp_path / "source.sok", tmp_path / "out.sok"
    source.write_text(write_collection(Collection((LEVEL,), title="Microban", author=LEVEL.author)))
    cli("sokoban", *command.split(), source, "--output", out)
    made = load_collection(out)
    assert is_derived(made.level(1)) and not made.author
