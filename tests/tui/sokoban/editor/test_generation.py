from functools import partial
from unittest.mock import Mock

from engine.jobs import Limits
from engine.sokoban import Draft, Level, OwnLevels, read_collection, solve
from engine.sokoban.design import similar
from engine.sokoban.library.drawings import Drawings
from tests.tui.driving import burst, key_event, screen_text, until, until_shown
from tui.app import PuzzleApp
from tui.sokoban.editor.editing import Editing
from tui.sokoban.editor.generating import Generating, SizePicker

ROOM = "#######\n#     #\n#@$ . #\n#  #  #\n#     #\n#######\nTitle: Room\nAuthor: Ann\n"


async def test_generating_loses_no_drawing_and_a_similar_level_is_played(monkeypatch):
    quick = partial(similar.SimilarGenerator, limits=Limits(work=20, seed=1, threads=1))
    monkeypatch.setattr(similar, "SimilarGenerator", quick)
    async with PuzzleApp([("test", read_collection(ROOM))]).run_test() as pilot:
        editor, generating = pilot.app.query_one(Editing), pilot.app.query_one(Generating)
        state = editor.state

        def send(*keys):
            """Pilot's own keys wait for an idle processor, which a search never leaves."""
            for key in keys:
                pilot.app.post_message(key_event(key))

        send("e", "up", "w", "down", "v", "right", "=")
        await until(pilot, lambda: editor.canvas.locked)
        drawn = editor.draft.level
        send("G", "enter")
        await until(pilot, lambda: generating.best and generating.best.pushes > 2)
        send("enter")
        await until_shown(pilot, "Accepted")
        assert editor.draft.rows_at((2, 1), 1, 2) == ("@$",)
        assert drawn in Drawings(state.store).all().values()
        send("u")
        await until(pilot, lambda: editor.draft.level == drawn)

        send("escape", "G")
        await until_shown(pilot, "1/1 Generated 1", "Difficulty")
        state.game.play(solution := solve(state.level, limits=Limits(work=10**6)).solution)
        editor.host.game_changed()
        assert state.progress.best(OwnLevels(state.store).collection().level(1))[0].solution == solution


async def test_a_new_level_is_not_saved_over_the_edited_one_and_none_is_generated_while_pulling():
    async with PuzzleApp([("test", read_collection(ROOM))]).run_test() as pilot:
        editor = pilot.app.query_one(Editing)
        editor.host.library.keep_levels(editor.state.level)
        await burst(pilot, "e", "P", "G", "z", ")", "escape")
        assert (editor.host.mode, editor.draft.level.rows) == (editor, editor.state.level.rows)
        await burst(pilot, "up", "=", "down")
        await until_shown(pilot, "┼┼")
        assert "╱╱" not in screen_text(pilot.app)  # the simplifier's mark
        editor._generated(
            False,
            Mock(level=Level(("#####", "#@$.#", "#####")), pushes=1, moves=1, box_lines=1, box_changes=1),
        )
        await burst(pilot, "s")
        await until_shown(pilot, "Save to My levels as")
        await burst(pilot, "escape", "u", "s")
        await until_shown(pilot, "Save over Room")


def test_a_new_level_drops_the_drawings_credit_until_it_is_undone():
    (room,), new = read_collection(ROOM).levels, Level(("#####", "#@$.#", "#####"))
    draft = Draft(room)
    draft.redraw(new)
    assert (draft.redrawn, draft.undo(), draft.redrawn, draft.redo()) == (True, True, False, True)
    assert (draft.level, draft.undo(), draft.level, draft.redo(), draft.level) == (new, True, room, True, new)


def test_a_size_can_be_typed_with_or_without_boxes():
    picker = SizePicker(Level(()), 0, None)
    found = [picker.matching(typed)[0].value for typed in ("9x12 4", "9 X 12, 4 boxes", "9x12")]
    assert found == [((9, 12), 4), ((9, 12), 4), ((9, 12), 3)]
