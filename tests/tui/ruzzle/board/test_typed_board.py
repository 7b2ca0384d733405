from hypothesis import given, strategies as st

from engine.ruzzle import Board, Bonus, Rules
from tui.ruzzle.board.entry import read_typed, write_typed


@given(st.data(), st.integers(1, 8), st.integers(1, 8))
def test_a_board_and_its_bonuses_survive_the_entry(data, rows, columns):
    letters = data.draw(st.text("aquz", min_size=rows * columns, max_size=rows * columns))
    board = Board.from_letters(letters, columns=columns)
    squares = st.tuples(st.integers(0, rows - 1), st.integers(0, columns - 1))
    bonus = data.draw(st.dictionaries(squares, st.sampled_from(Bonus), max_size=6))
    text = write_typed(board, bonus, board.size)
    for spelled in (text, text.replace("/", "")):
        typed = read_typed(spelled, Rules(), board.size)
        assert (typed.entry.board, typed.bonus) == (board, bonus)


def test_a_stray_sign_is_placed_among_the_bonus_digits():
    assert "position 5" in read_typed("a1b2!", Rules(), (5, 5)).entry.hint


def test_boggle_takes_qu_as_one_tile_and_passes_over_bonuses():
    typed = read_typed("qui3te", Rules(game="boggle"), (2, 2))
    assert (typed.entry.board, typed.bonus) == (Board(("qi", "te")), {})
