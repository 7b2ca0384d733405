import json

import pytest
from hypothesis import given, settings, strategies as st

from engine.ruzzle import Board, BoardError, Bonus, Rules, interpret_board, parse_board, write_board
from engine.ruzzle.notation.board_file import board_texts

BOGGLE = Rules(game="boggle")


@pytest.mark.parametrize(
    "text",
    [
        "S N R\r\nO Th L\r\nE A .\r\n",
        "s n r/o th l/e a #",
        "SNR/OThL/EA.",
        "snr/o[th]l/ea■",
        "3\nS\tN\tR\nO\tTH\tL\nE\tA\t#",
        "3 3\nS N R O Th L E A .",
        "3x3 SNROThLEA.",
        "# from the paper\nS;N;R\nO;Th;L\nE;A;.",
        "[S N R; O Th L; E A .]",
        '[["s", "n", "r"], ["o", "th", "l"], ["e", "a", "."]]',
        "[['S' 'N' 'R']\n ['O' 'Th' 'L']\n ['E' 'A' '#']]",
        "[S][N][R]\n[O][Th][L]\n[E][A][ ]",
        "[snr][o(th)l][ea.]",
        json.dumps([["S", "N", "R"], ["O", "Th", "L"], ["E", "A", "."]], indent=2),
        "```text\nS N R\nO Th L\nE A .\n```",
        "+---+----+---+\n| S | N  | R |\n+---+----+---+\n| O | Th | L |\n| E | A  |   |\n+---+----+---+",
        "┌───────┐\n│ S N R │\n│ O Th L│\n│ E A . │\n└───────┘",
        "| S | N | R |\n|:-:|---|---|\n| O | Th | L |\n| E | A | . |",
    ],
)
def test_ways_to_write_a_two_letter_tile_and_a_blocked_cell(text):
    assert str(parse_board(text)) == str(parse_board(text, rules=BOGGLE)) == "snr/o(th)l/ea."


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("2 3\nT  E  A\nQu I  S", "tea/qis"),
        ("3 2\ntea\nqis", "tea/qis"),
        ("te(qu)/ais", "teq/ais"),
        ("qu" + "a" * 24, "/".join(["qaaaa", *["aaaaa"] * 4])),
        ("2 2\nTh He\nIn Er", "(th)(he)/(in)(er)"),
        ("[ab]\n[cd]", "ab/cd"),
        ("1x3 abc", "abc"),
        # These made a board at one letter a tile before there were two-letter tiles.
        ("Th He\nIn Er", "th/he/in/er"),
        ("SeRoPiTsLaNeSeRg", "sero/pits/lane/serg"),
        ("ThNR/OThL/EATh", "thnr/othl/eath"),
    ],
)
def test_which_reading_counts(text, board):
    assert str(parse_board(text, rules=BOGGLE)) == board


@pytest.mark.parametrize("side", range(4, 9))
def test_unbroken_letters_make_a_square(side):
    assert parse_board("a" * side * side).size == (side, side)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("2 3\ntea\nqis\nabc", "says 2x3, but the rows make 3x3"),
        ("9 9\nabc", "1 to 8 rows"),
        ("3x3 abcdefghijklmnop", "16 letters, but a 3x3 board has 9"),
        ("S N R\nO Th L X\nE A T", "row 2 has 4"),
        ("abc(the)def", "one or two letters"),
        ("ab/c(th", "not closed"),
        ("ab/c*", "a blocked cell is “.”"),
        ("a1b/c7d", "position 6.*1 to 4"),
        ("ab'cd", "position 3"),
        ("Sero/Pit/Lane", "row 2 has 3"),
    ],
)
def test_faults_are_named(text, fault):
    with pytest.raises(BoardError, match=fault):
        parse_board(text)


@settings(max_examples=50)
@given(st.data(), st.integers(1, 8), st.integers(1, 8))
def test_what_is_written_is_read_back(data, rows, columns):
    choices = st.sampled_from(["a", "q", "u", "ñ", ".", "(th)", "(qu)", "(ñu)"])
    tiles = data.draw(st.lists(choices, min_size=rows * columns, max_size=rows * columns))
    board = Board.from_letters("".join(tiles), columns=columns)
    marks = data.draw(st.dictionaries(st.integers(0, len(tiles) - 1), st.sampled_from(Bonus), max_size=4))
    bonus = {divmod(cell, columns): mark for cell, mark in marks.items() if tiles[cell] != "."}
    read = parse_board(write_board(board, bonus), rules=Rules(language="es"))
    assert (read, read.bonus, read.size) == (board, bonus, (rows, columns))
    assert Board(tuple(str(board).split("/"))) == board


@given(st.text('aQuTé/ \n()[]|;.#-+14x"', max_size=20), st.sampled_from([Rules(), BOGGLE]))
def test_any_decorated_text_gives_a_board_or_a_hint(text, rules):
    entry = interpret_board(text, rules=rules, size=(2, 2))
    assert (entry.board is None) == bool(entry.hint)


def test_a_file_holds_lines_and_grids():
    text = "# boards\nab/cd\nef/gh\nbad\n\n# A\nB C\n\n#mine\nA B\nC D\n2 2\nwxyz\n1 2\nA B\n\nA B\nC\n"
    found = [(line, interpret_board(board).board) for line, board in board_texts(text, Rules())]
    expected = {2: "ab/cd", 3: "ef/gh", 4: "None", 6: ".a/bc", 10: "ab/cd", 12: "wx/yz", 14: "ab", 17: "None"}
    assert {line: str(board) for line, board in found} == expected


def test_a_hint_spells_a_ligature_with_the_languages_own_capitals():
    assert interpret_board("ﬁ", rules=Rules(language="tr")).hint.endswith("the tiles F İ")
    assert interpret_board("ﬁ").hint.endswith("the tiles F I")
