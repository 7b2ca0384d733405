import csv
from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from engine.ruzzle import Board, Bonus, Rules
from engine.store import Store
from tui.ruzzle.preferences import Preferences
from tui.ruzzle.typed_board import read_typed, write_typed
from tui.ruzzle.word_view import as_csv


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


def test_no_exported_cell_starts_a_formula():
    words = [SimpleNamespace(spelling=f"{sign}a", text="a", points=1, path=[(0, 1)]) for sign in "=+-@\t\ré"]
    rows = list(csv.reader(as_csv(words, with_points=True).decode("utf-8-sig").splitlines(keepends=True)))
    assert rows[-1] == ["éa", "1", "1", "r1c2"]
    assert not [cell for row in rows for cell in row if cell[0] in "=+-@\t\r"]


def test_damaged_settings_give_way_to_the_defaults():
    store = Store()
    for name, value in {
        "game": "chess",
        "size": "9x9",
        "min_length": -4,
        "lists": {"a": [], "b": "?"},
    }.items():
        store.set_setting(f"ruzzle.{name}", value)
    assert Preferences.load(store) == Preferences()
    store.close()
