import pytest
from hypothesis import given, strategies as st

from engine.sokoban import Collection, Draft, Level, LevelError, Piece, read_collection, write_collection

SMALL = Level(("#####", "#@$.#", "#####"))
edits = st.tuples(st.tuples(st.integers(-2, 2), st.integers(-2, 2)), st.sampled_from(Piece), st.booleans())


@given(st.lists(edits, max_size=40))
def test_drawing_agrees_with_plain_sets_and_undoes_exactly(edits):
    draft, sets = Draft(), {piece: set() for piece in Piece}
    history = [(draft.level, draft.origin)]
    for square, piece, remove in edits:
        if draft.put([square], piece, remove=remove):
            history.append((draft.level, draft.origin))
        for other, squares in sets.items():
            shares = Piece.GOAL in (piece, other) and {piece, other} & {Piece.BOX, Piece.PLAYER}
            if piece is Piece.FLOOR or (other is piece if remove else not shares):
                squares.discard(square)
        if not remove:
            sets[piece] = {square} if piece is Piece.PLAYER else sets[piece] | {square}
    level, (top, left) = history[-1]
    drawn = (level.walls, level.start.boxes, level.goals, {level.start.player} - {None})
    for piece, squares in zip(Piece, drawn, strict=False):
        assert {(row + top, column + left) for row, column in squares} == sets[piece]
    for state in history[-2::-1]:
        assert draft.undo()
        assert (draft.level, draft.origin) == state
    assert not draft.undo()
    while draft.redo():
        pass
    assert draft.level == level


def test_a_board_too_large_is_refused_and_unchanged():
    draft = Draft(SMALL)
    with pytest.raises(LevelError, match="512"):
        draft.put([(0, -600)], Piece.WALL)
    assert (draft.level, draft.undo()) == (SMALL, False)


def test_only_what_a_file_can_hold_is_finished():
    draft = Draft(SMALL)
    assert draft.finished(" My\nlevel ").title == "My level"
    draft.put([(-3, 0)], Piece.WALL)
    kept = draft.finished("")
    assert read_collection(write_collection(Collection((kept,)))).levels == (kept,)
    draft.put([(6, 0)], Piece.BOX)
    draft.put([(6, 2)], Piece.GOAL)
    with pytest.raises(LevelError, match="loose"):
        draft.finished("")
