"""A bound that is too low loses the best board when the threshold is exactly its value."""

from random import Random

import pytest
from hypothesis import given, settings, strategies as st

from engine.ruzzle import Board, BoardProblem, Rules, find_words, load_lexicon, score_boards
from engine.ruzzle.board import neighbour_masks
from engine.ruzzle.kernels.proof.branch_and_bound import BranchAndBound
from engine.ruzzle.proof.closing import ClassTask, ProofContext, close_class
from engine.ruzzle.scoring import make_scorer
from tests.engine.ruzzle import oracle
from tests.engine.ruzzle.proof.test_prover import every_board


def close(problem, letters, order, threshold, *, vectors=True, corrected=True):
    """Every letter of every open cell may be a stand-in. It returns the value, the boards and the work."""
    lexicon = problem.lexicon
    scorer = make_scorer(lexicon, problem.rules, problem.objective)
    scorer.set_shape(neighbour_masks(problem.size))
    search = BranchAndBound(scorer, 1 << 27, vectors)
    codes = [lexicon.encode(each) for each in letters]
    order = [cell for cell in order if len(letters[cell]) > 1]
    stand_ins = [{code: 1 + (code + cell) % 3 for code in codes[cell] if corrected} for cell in order]
    sets = [sum(1 << code for code in each) for each in codes]
    assert search.close(sets, order, stand_ins, order, threshold, lambda: False)
    return search.value, set(map(problem.space.decode, search.boards()[0])), search.work


@settings(max_examples=60)
@given(st.integers(), st.sampled_from([(2, 3), (2, 4), (3, 3)]), st.sampled_from([0, 1, 9, 99]))
def test_both_forms_agree_with_brute_force_on_words_with_many_paths(seed, size, tile_value):
    """High tile values overflow a vector's lanes, and then a term."""
    random, cells = Random(seed), size[0] * size[1]
    words = ["abc", *("".join(random.choices("abc", k=random.randint(2, 7))) for _ in range(150))]
    lexicon, rules = oracle.lexicon_of(words), Rules(values=dict.fromkeys("abc", tile_value))
    objective = "points" if tile_value else "words"
    letters = ["".join(random.sample("abc", random.choice([1, 2, 2, 3]))) for _ in range(cells)]
    boards = every_board(letters, size[1])
    values = score_boards(boards, lexicon, rules=rules, objective=objective, threads=1)
    best = {board for board, value in zip(boards, values, strict=True) if value == max(values)}
    problem = BoardProblem(lexicon, rules=rules, size=size, objective=objective)
    order = random.sample(range(cells), cells)
    with_vectors = close(problem, letters, order, max(values))
    assert with_vectors[:2] == (max(values), best)
    assert close(problem, letters, order, max(values), vectors=False) == with_vectors


@pytest.mark.parametrize("seed", range(3))
def test_a_class_whose_digits_fill_a_term_keeps_the_board_that_has_every_word(seed):
    random = Random(seed)
    board = Board.from_letters("".join(random.sample("abcdeghilmnoprstu", 16)))
    words = [word.text for word in find_words(board, load_lexicon("english"))]
    idle = "абвгдежзиклмноп"  # they only make the digits wide
    lexicon = oracle.lexicon_of([*words, board.letters + idle])
    letters = [
        "".join({tile, random.choice(board.letters), *idle[: 15 if cell > 11 else 7]})
        for cell, tile in enumerate(board.letters)
    ]
    value, boards, _ = close(BoardProblem(lexicon, size=(4, 4)), letters, range(16), len(words))
    assert (value, board in boards) == (len(words), True)


def test_corrections_spare_work_where_letters_repeat():
    problem, order = BoardProblem(load_lexicon("english"), size=(3, 3)), [4, 1, 3, 5, 7, 0, 2, 6, 8]
    *answer, work = close(problem, ["aerst"] * 9, order, 0)
    *plain_answer, plain_work = close(problem, ["aerst"] * 9, order, 0, corrected=False)
    assert answer == plain_answer
    assert work < plain_work / 2


def test_a_class_that_is_its_own_mirror_image_gives_the_same_boards_for_less_work(monkeypatch):
    context = ProofContext(BoardProblem(load_lexicon("english"), size=(3, 3)), 1 << 27)

    def closed():
        best = close_class(context, ClassTask(0, ("aelrst",) * 9, 0), lambda: False).best
        return best, context.search().work

    best, work = closed()
    monkeypatch.setattr("engine.ruzzle.proof.closing.mirror_images", lambda *_: (0, set()))
    plain_best, plain_work = closed()
    assert best == plain_best
    assert work < 0.8 * plain_work
