from itertools import product

import pytest

from engine.errors import PuzzleError
from engine.jobs import Ending, Limits
from engine.ruzzle import (
    STRATEGIES,
    Board,
    BoardError,
    BoardProblem,
    Constraints,
    JournalChecker,
    Optimizer,
    Prover,
    Race,
    Rules,
    parse_board,
    parse_locks,
    parse_range,
)
from engine.ruzzle.proof.ranking import Ranking
from engine.store import Store
from tests.engine.ruzzle.oracle import lexicon_of, solve

TEXT = "at as eat tea sea set sat ate east seat teas eats test state taste tease asset see tee"
WORDS = TEXT.split()
LEXICON = lexicon_of(WORDS)


def problem(locks, lexicon=LEXICON, game="ruzzle", objective="words", **constraints):
    size, locked = parse_locks(locks)
    constraints = Constraints(locked=locked, **constraints)
    return BoardProblem(
        lexicon, rules=Rules(game=game), size=size, objective=objective, constraints=constraints
    )


def search(asked, seed=0, work=3000, **options):
    return Optimizer(asked, limits=Limits(work=work, threads=1, seed=seed), **options).run()


def every_board(locks):
    cells = [{".": "aest", "#": "."}.get(sign, sign) for sign in locks]
    return ["".join(tiles).split("/") for tiles in product(*cells)]


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("objective, least, most", [("words", 4, 5), ("points", 20, 24)])
def test_a_range_is_met_with_the_words_and_the_shape(strategy, objective, least, most):
    forbidden = ("set", "tt", "zoo")
    asked = problem(
        ".#./.../..#", objective=objective, required=("tea",), forbidden=forbidden, between=(least, most)
    )
    result = search(asked, strategy=strategy)
    found = solve(result.board.rows, WORDS)
    assert least <= result.value == (len(found) if objective == "words" else sum(found.values())) <= most
    assert (result.ending, result.shortfall) == (Ending.DONE, "")
    for ranked in result.top:
        assert set(solve(ranked.board.rows, ["tea", *forbidden])) == {"tea"}
        assert [cell for cell, tile in enumerate(ranked.board.letters) if tile == "."] == [1, 8]


def test_a_range_is_met_exactly_when_some_board_has_it():
    boards = [rows for rows in every_board("..#/...") if not solve(rows, ["sat"])]
    values = {len(solve(rows, WORDS)) for rows in boards if solve(rows, ["eat"])}
    for value in range(max(values) + 3):
        result = search(
            problem("..#/...", required=("eat",), forbidden=("sat",), between=(value, value)), work=40_000
        )
        assert (result.value == value) == (value in values) == (not result.shortfall)


def test_a_race_ends_on_the_first_board_in_range():
    result = Race(problem(".../...", between=(7, 8)), limits=Limits(seed=1, work=10**6)).run()
    assert result.ending is Ending.DONE
    assert len(solve(result.board.rows, WORDS)) == result.value in (7, 8)


def test_a_forbidden_word_may_cross_boggles_qu():
    words = ["quit", "quite", "tie", "quiet"]
    result = search(problem("../..", lexicon_of(words), "boggle", forbidden=("QUIT",)))
    assert set(solve(result.board.rows, words, "boggle")) == {"tie"}


def test_a_start_gives_its_shape():
    assert search(LEXICON, start=parse_board("a#a/aaa")).board.letters.count(".") == 1


@pytest.mark.parametrize(
    "locks, constraints, reason",
    [
        (".../...", {"required": ("seat",), "between": (0, 2)}, "alone make 4 words"),
        ("te./a..", {"between": (0, 1)}, "alone make 4 words"),
        ("te/aa", {"between": (9, 9)}, "every tile is locked"),
        (".../...", {"between": (50, 60)}, "has only 19 words"),
        (".#/#.", {"between": (5, 6)}, "only 4 paths"),
        ("../..", {"between": (18, 19)}, "the most found is 12"),
    ],
)
def test_a_range_out_of_reach_says_why(locks, constraints, reason):
    assert reason in search(problem(locks, **constraints)).shortfall


@pytest.mark.parametrize(
    "locks, constraints, reason",
    [
        (".../...", {"required": ("seat",), "forbidden": ("ae",)}, "every board with SEAT has it"),
        ("te./a..", {"forbidden": ("eat",)}, "the locked tiles spell it"),
        ("../..", {"forbidden": ("it's",)}, "only letters"),
        ("##/##", {}, "every cell is blocked"),
        (".#./.#.", {"required": ("tea",)}, "cannot all lie"),
    ],
)
def test_a_contradiction_is_named(locks, constraints, reason):
    with pytest.raises(BoardError, match=reason):
        search(problem(locks, **constraints))


def test_ranges_are_read_as_people_write_them():
    assert {parse_range(text) for text in ("40-1200", " 40 to 1,200", "40–1200", "40..1200")} == {(40, 1200)}
    assert parse_range("7") == (7, 7)
    for text in ("", "5-4", "-3", "40,45", "1-2-3", "9" * 20):
        with pytest.raises(BoardError):
            parse_range(text)


@pytest.mark.parametrize("locks", ["#.#/.../#.#", "..#/...", ".#./.#.", "s.#/#../.#e", "s../..e", "e./.."])
def test_proofs_of_shapes_agree_with_brute_force(locks, tmp_path):
    values = {Board(tuple(rows)): len(solve(rows, WORDS)) for rows in every_board(locks)}
    most, journal = max(values.values()), tmp_path / "journal"
    proof = Prover(problem(locks), journal=journal, limits=Limits(threads=1)).run()
    assert (proof.proven, proof.value) == (True, most)
    best = {board.canonical() for board, value in values.items() if value == most}
    assert sorted(board.canonical() for board in proof.boards) == sorted(best)
    assert JournalChecker(journal, LEXICON).run().proven
    ranking = Ranking(Store(), problem(locks))
    ranking.note_proof(proof)
    assert len(ranking.boards) == len(best)


@pytest.mark.parametrize("constraints", [{"forbidden": ("at",)}, {"between": (1, 2)}])
def test_a_proof_refuses_what_it_would_ignore(constraints):
    assert problem("../..", **constraints) != problem("../..")
    with pytest.raises(PuzzleError, match="but no"):
        Prover(problem("../..", **constraints))


@pytest.mark.parametrize("locks", ["s../.../...", "t../...", "e.t/.../#.."])
def test_top_boards_have_no_turned_copies(locks):
    top = search(problem(locks)).top
    assert len({ranked.board.canonical() for ranked in top}) == 10
    assert all(ranked.board[0, 0] == locks[0] for ranked in top)
