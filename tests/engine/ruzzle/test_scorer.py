"""The vector walk and the portable walk, each against the oracle."""

import random
from pathlib import Path

import pytest

from engine.ruzzle import Objective, Rules
from engine.ruzzle.board import neighbour_masks, neighbours
from engine.ruzzle.scoring import make_scorer
from tests.engine.ruzzle import oracle

both_walks = pytest.mark.parametrize("vectors", [True, False])
LETTERS = "abcdefghijklmnopqrstuvwxyzαβγδεζ"  # as many as an alphabet can have
SIZES = [(1, 1), (1, 8), (2, 2), (3, 3), (3, 4), (5, 3), (2, 8), (4, 4), (3, 6), (5, 5)]


def traced_word(chance, letters, size):
    path = [chance.randrange(len(letters))]
    for _ in range(chance.randrange(16)):
        if onward := [cell for cell in neighbours(size)[path[-1]] if cell not in path]:
            path.append(chance.choice(onward))
    return "".join(letters[cell] for cell in path)


def rows_of(letters, size):
    return [letters[start : start + size[1]] for start in range(0, len(letters), size[1])]


@both_walks
@pytest.mark.parametrize("game", ["ruzzle", "boggle"])
def test_one_scorer_serves_every_shape_and_letter(game, vectors):
    chance = random.Random(game)
    boards = [(size, "".join(chance.choices(LETTERS + ".", k=size[0] * size[1]))) for size in SIZES * 2]
    words = {traced_word(chance, letters, size) for size, letters in boards for _ in range(12)}
    words = {word.replace(".", "") or "qu" for word in words} | {LETTERS}
    lexicon = oracle.lexicon_of(words)
    assert len(lexicon.alphabet) == 32
    scorer = make_scorer(lexicon, Rules(game=game, min_length=1), Objective.WORDS)
    for size, letters in boards:
        scorer.set_shape(neighbour_masks(size), vectors=vectors)
        expected = sum(any(oracle.paths(rows_of(letters, size), word, game)) for word in words)
        assert scorer.score_all(lexicon.encode(letters * 2)) == [expected] * 2


@both_walks
@pytest.mark.parametrize("longest", range(2, 9))
def test_boards_with_very_many_paths(longest, vectors):
    """On the way up, first the vector walk's list of words fills, and then its list of paths."""
    words = {format(number, f"0{length}b") for length in range(2, longest + 1) for number in range(2**length)}
    words = {word.translate(str.maketrans("01", "ad")) for word in words}
    lexicon, boards = oracle.lexicon_of(words), ["a" * 16, "aaaaa.aaaa.aaaa.", "aa.a" + "." * 11 + "d"]
    scorer = make_scorer(lexicon, Rules(), Objective.POINTS)
    scorer.set_shape(neighbour_masks((4, 4)), vectors=vectors)
    all_of_a = sum(length + 5 * max(length - 4, 0) for length in range(2, longest + 1))
    assert scorer.score_all(lexicon.encode("".join(boards))) == [all_of_a, all_of_a, 2]
    for near in boards[:2]:
        changed = lexicon.encode("." + near[1:] + near[:6] + "." + near[7:]) * 2
        assert scorer.score_all(changed, lexicon.encode(near)) == [all_of_a] * 4


@both_walks
@pytest.mark.parametrize("game", ["ruzzle", "boggle"])
def test_boards_near_another(game, vectors):
    chance = random.Random(game)
    words = {"".join(chance.choices("aequ", k=chance.randint(1, 6))) for _ in range(60)}
    lexicon = oracle.lexicon_of(words)
    scorer = make_scorer(lexicon, Rules(game=game, min_length=1), Objective.POINTS)
    first = chance.choices("aequ.", k=16)
    # The same letters in another shape, then other letters in the same shape.
    for size, near in [((2, 8), first), ((4, 4), first), ((4, 4), first[::-1]), ((3, 3), first[:9])]:
        boards = []
        for changes in [1, 2, 1, 2, 0, 3, 2, 1]:
            changed = {cell: chance.choice("aequ.") for cell in chance.sample(range(len(near)), changes)}
            boards.append("".join(changed.get(cell, tile) for cell, tile in enumerate(near)))
        if size != (4, 4) or near is first:
            scorer.set_shape(neighbour_masks(size), vectors=vectors)
        expected = [sum(oracle.solve(rows_of(board, size), words, game, 1).values()) for board in boards]
        assert scorer.score_all(lexicon.encode("".join(boards)), lexicon.encode("".join(near))) == expected


def test_vectors_are_used_where_the_processor_has_them():
    scorer = make_scorer(oracle.lexicon_of(["at"]), Rules(), Objective.WORDS)
    for size, vectors in [((5, 5), True), ((4, 4), False)]:
        scorer.set_shape(neighbour_masks(size), vectors=vectors)
        assert not scorer.uses_vectors
    scorer.set_shape(neighbour_masks((4, 4)))
    if (processor := Path("/proc/cpuinfo")).exists():
        assert scorer.uses_vectors == ("avx2" in processor.read_text().split())
