import pytest
from hypothesis import given, settings, strategies as st

from engine.sokoban import Draft, Level, LevelError
from engine.sokoban.design.blocks import Block, LiftedBlock
from engine.sokoban.play.symmetry import CLOCKWISE

LEVEL = Level(("#####", "#+$ ##", "# $* #", "#  . #", "######"))
squares = st.tuples(st.integers(-2, 6), st.integers(-2, 6))


def drawn(draft):
    top, left = draft.origin
    rows = enumerate(draft.level.rows, top)
    return {
        (row, column): sign for row, text in rows for column, sign in enumerate(text, left) if sign != " "
    }


@settings(max_examples=60, derandomize=True, deadline=None)
@given(squares, squares, squares, st.integers(0, 3), st.booleans())
def test_a_dropped_block_agrees_with_plain_lists_and_undoes_at_once(corner, opposite, shift, turns, copy):
    draft = Draft(LEVEL)
    before = drawn(draft)
    rows, columns = (range(min(ends), max(ends) + 1) for ends in zip(corner, opposite, strict=True))
    grid = [[before.get((row, column), " ") for column in columns] for row in rows]
    lifted = LiftedBlock.of(draft, Block.between(corner, opposite), copy=copy).shifted(*shift)
    for _ in range(turns):
        lifted, grid = lifted.turned(CLOCKWISE), list(zip(*grid[::-1], strict=True))
    if turns % 2 == 0:
        assert lifted.place.corner == (rows[0] + shift[0], columns[0] + shift[1])
    wanted = {at: sign for at, sign in before.items() if copy or at[0] not in rows or at[1] not in columns}
    for row, line in enumerate(grid, lifted.place.top):
        for column, sign in enumerate(line, lifted.place.left):
            wanted[row, column] = "." if copy and sign == "+" else sign
    assert all((lifted.symbol(at) or before[at]) == wanted.get(at, " ") for at in {*before, *wanted})
    changed = lifted.drop(draft)
    assert drawn(draft) == {at: sign for at, sign in wanted.items() if sign != " "}
    assert changed == (drawn(draft) != before) == draft.undo()
    assert (drawn(draft), draft.undo()) == (before, False)


@pytest.mark.parametrize(("rows", "corner", "cause"), [(["#"], (0, 600), "512"), (["#x"], (0, 0), "'x'")])
def test_a_stamp_that_cannot_be_made_erases_nothing(rows, corner, cause):
    draft = Draft(LEVEL)
    with pytest.raises(LevelError, match=cause):
        draft.stamp(rows, corner, erase=[(1, 1)])
    assert (draft.level, draft.undo()) == (LEVEL, False)
