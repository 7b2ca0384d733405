from itertools import product

import pytest

from engine.jobs import Limits
from engine.ruzzle import (
    STRATEGIES,
    Board,
    BoardError,
    Constraints,
    Optimizer,
    Rules,
    find_words,
    load_lexicon,
    parse_board,
    parse_locks,
    score_boards,
)


def search(constraints, work=3000, **options):
    return Optimizer(
        load_lexicon("english"),
        constraints=constraints,
        limits=Limits(work=work, threads=1, seed=2),
        **options,
    ).run()


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_top_board_obeys(strategy):
    _, locked = parse_locks(".z../..../..e./....")
    constraints = Constraints(locked=locked, excluded="SE", required=("Quiz", "moon"))
    result = search(constraints, strategy=strategy, start=parse_board("seropitslaneserg"))
    for ranked in result.top:
        board = ranked.board
        assert (board[0, 1], board[2, 2], board.letters.count("e"), board.letters.count("s")) == (
            "z",
            "e",
            1,
            0,
        )
        words = [word.text for word in find_words(board, load_lexicon("english"))]
        assert {"quiz", "moon"} <= set(words)
        assert ranked.value == len(words)


def test_with_two_free_tiles_it_finds_what_brute_force_finds():
    size, locked = parse_locks("t.r/e.n")
    english = load_lexicon("english")
    boards = [Board((f"t{a}r", f"e{b}n")) for a, b in product(english.alphabet, repeat=2)]
    assert search(Constraints(locked=locked), size=size).value == max(score_boards(boards, english))


def test_a_board_with_every_tile_locked():
    size, locked = parse_locks("te/an")
    assert str(search(Constraints(locked=locked), size=size).board) == "te/an"


@pytest.mark.parametrize(
    ("constraints", "cause"),
    [
        (Constraints(locked={(0, 5): "a"}), "off a 2x3 board"),
        (Constraints(excluded="abcdefghijklmnopqrstuvwxyz"), "every letter"),
        (Constraints(required=("cat",), excluded="t"), "need T"),
        (Constraints(required=("cats", "dog")), "need 7 tiles"),
        (
            Constraints(
                required=("at",), locked={(0, 0): "a", (0, 1): "x", (1, 1): "x", (1, 0): "x"}, excluded="a"
            ),
            "cannot all lie",
        ),
        (Constraints(required=("qat",)), "Qu"),
    ],
)
def test_what_cannot_be_met_is_explained(constraints, cause):
    with pytest.raises(BoardError, match=cause):
        search(constraints, size=(2, 3), rules=Rules(game="boggle"))
