import pytest
from hypothesis import given, strategies as st

from engine.ruzzle import Board, BoardError, Rules, interpret_board, parse_board, parse_bonus, parse_size


@pytest.mark.parametrize(
    "text",
    [
        "SEROPITSLANESERG",
        "sero/pits/lane/serg/",
        " sero pits lane serg ",
        "\ufeffséro\r\npits\r\nlane\r\nserg\r\n",
        "S E R O\nP I T S\nL A N E\nS E R G",
        "s,e,r,o,p,i,t,s,l,a,n,e,s,e,r,g",
    ],
)
def test_ways_to_write_a_board(text):
    assert str(parse_board(text)) == "sero/pits/lane/serg"


@pytest.mark.parametrize(
    ("text", "hint", "mistaken"),
    [
        ("", "16 to go", False),
        ("serop", "5 of 16", False),
        ("sero/pi", "row 2 has 2 letters", False),
        ("sero/pi/lane", "row 2 has 2 letters", True),
        ("se5o", "“5” at position 3", True),
        ("a" * 17, "17 letters, but a 4x4 board has 16 and 5x5 has 25", False),
        ("a" * 65, "65 letters", True),
        ("ab/" * 9, "9x2 is too large", True),
    ],
)
def test_hints(text, hint, mistaken):
    entry = interpret_board(text)
    assert (entry.board, entry.mistaken) == (None, mistaken)
    assert hint in entry.hint
    assert entry.letters == "".join(filter(str.isalpha, text))


@given(st.text("aQué/ \n") | st.text("aßİ漢ℂ\u0301,3\x1b\0/"))
def test_any_text_gives_a_board_or_a_hint(text):
    entry = interpret_board(text, rules=Rules(game="boggle"))
    assert (entry.board is None) == bool(entry.hint)


def test_qu_is_one_tile_only_where_the_board_needs_it():
    boggle = Rules(game="boggle")
    assert str(parse_board("Quaic/drne/etas/nnil", rules=boggle)) == "qaic/drne/etas/nnil"
    assert str(parse_board("quit/sale/tern/dogs", rules=boggle)) == "quit/sale/tern/dogs"


def test_turned_boards_share_a_canonical_form():
    assert len({parse_board(text).canonical() for text in ("ab/cd", "ca/db", "dc/ba", "ba/dc")}) == 1
    assert parse_board("ab/dc").canonical() != parse_board("ab/cd").canonical()
    assert str(parse_board("fed/cba").canonical()) == "abc/def"


@pytest.mark.parametrize("rows", [(), ("",), ("ab", "c"), ("AB",), ("a1",), ("a" * 9,)])
def test_a_board_checks_its_rows(rows):
    with pytest.raises(BoardError):
        Board(rows)


@pytest.mark.parametrize(("layout", "fault"), [("- -", "1 row"), ("- -/-", "row 2"), ("- -/- XL", "'XL'")])
def test_bad_bonus_layouts(layout, fault):
    with pytest.raises(BoardError, match=fault):
        parse_bonus(layout, parse_board("ab/cd"))


def test_sizes():
    assert parse_size("3X4") == (3, 4)
    for text in ("4", "0x4", "9x2"):
        with pytest.raises(BoardError):
            parse_size(text)
