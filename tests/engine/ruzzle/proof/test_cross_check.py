"""The prover against the plain prover, and planted errors that the comparison must catch."""

from copy import copy
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import pytest

import dicts
from engine.ruzzle import load_lexicon, problem
from engine.ruzzle.kernels.words.scorer import Scorer
from engine.ruzzle.proof.closing import MOST_BOARDS, ProofContext
from tests.engine.ruzzle.proof.cross_check import (
    BEST,
    CORNERS,
    EDGES,
    GOOD_BOARDS,
    INNER,
    MEMORY_BYTES,
    RealProver,
    Slicer,
    disagreements,
    main,
    plain_answer,
    reports,
    turn_within,
    with_cell,
)
from tests.engine.ruzzle.proof.plain_prover import PlainProver, first_turn, read_words, turns


def provers(lexicon, path, count):
    real, plain = RealProver(lexicon), PlainProver(read_words(path))
    answers = [(letters, *plain_answer(real, plain, letters)) for letters in Slicer(real, 0, 3).slices(count)]
    return SimpleNamespace(lexicon=lexicon, real=real, plain=plain, answers=answers)


@pytest.fixture(scope="module")
def english():
    return provers(load_lexicon("english"), Path(dicts.__file__).with_name("english.txt.gz"), 24)


@pytest.fixture(scope="module")
def twl06(reference):
    path = reference / "words" / "twl06.txt"
    return provers(load_lexicon(path), path, 12)


@pytest.fixture(params=["english", "twl06"])
def each_list(request):
    return request.getfixturevalue(request.param)


def first_disagreement(real, answers):
    return next((each for answer in answers for each in disagreements(real, *answer)), None)


def is_caught(faulty, english):
    """On a slice where the sound prover agrees."""
    wrong = (answer for answer in english.answers if any(disagreements(faulty, *answer)))
    return any(not any(disagreements(english.real, *answer)) for answer in wrong)


def test_the_provers_agree(each_list):
    assert first_disagreement(each_list.real, each_list.answers) is None


def test_they_agree_on_more_ties_than_a_class_lists(english):
    letters = ("bcdfgjkmpqvwxz", *"qq", "bcdfgjkmpqvwxz", *"qqqqqqqqqvq", "bcdfgjkp")
    boards = english.plain.boards(letters, 0)
    assert len(boards) > MOST_BOARDS
    assert english.real.close(letters, 0) == boards


def test_the_plain_prover_finds_the_published_board(twl06):
    letters, _, boards = twl06.answers[0]
    assert max(boards.values()) == 1212
    assert twl06.plain.boards(letters, 1212) == {first_turn(BEST): 1212}


def test_the_plain_bound_hides_no_board(english):
    letters = ("st", *BEST[1:5], "aei", *BEST[6:14], "nr", "g")
    values = {first_turn(board): english.plain.value(board) for board in product(*letters)}
    for threshold in sorted(values.values())[::4]:
        assert english.plain.boards(letters, threshold) == {b: n for b, n in values.items() if n >= threshold}


def test_the_slices_open_every_kind_of_cell_and_have_every_symmetry(english):
    slices = [letters for letters, _, _ in english.answers]
    for cells in (INNER, EDGES, CORNERS):
        assert any(letters[cell] in english.real.buckets[cell] for letters in slices for cell in cells)
    assert all(map(any, zip(*([turn == each for turn in turns(each)] for each in slices), strict=True)))


def one_too_low(close, letters, threshold):
    return close(letters, threshold + 1)


def one_too_high(close, letters, threshold):
    return close(letters, max(threshold - 1, 0))


def first_letter_dropped(close, letters, threshold):
    cell = max(range(16), key=lambda cell: len(letters[cell]) > 1)
    return close(with_cell(letters, cell, letters[cell][1:] or letters[cell]), threshold)


def last_letter_dropped(close, letters, threshold):
    cell = max(reversed(range(16)), key=lambda cell: len(letters[cell]) > 1)
    return close(with_cell(letters, cell, letters[cell][:-1] or letters[cell]), threshold)


def ordered(close, letters, threshold, pairs, keeps):
    """Closes the part of the slice where the first open pair of cells with the same letters is in order."""
    pairs = [(a, b) for a, b in pairs if a != b and letters[a] == letters[b] and len(letters[a]) > 1]
    if not pairs:
        return close(letters, threshold)
    (one, other), found = pairs[0], {}
    for first, second in product(letters[one], repeat=2):
        if keeps(first, second):
            found |= close(with_cell(with_cell(letters, one, first), other, second), threshold)
    return {board: value for board, value in found.items() if value == max(found.values())}


def mirror_pairs(letters):
    both = zip(turns(range(16)), turns(letters), strict=True)
    return [(cell, turn[cell]) for turn, turned in both if turned == letters for cell in range(16)]


def mirror_without_equal_letters(close, letters, threshold):
    return ordered(close, letters, threshold, mirror_pairs(letters), str.__lt__)


def mirror_of_a_lopsided_slice(close, letters, threshold):
    return ordered(close, letters, threshold, product(range(16), repeat=2), str.__le__)


def closing_with(error, real):
    faulty = copy(real)
    faulty.close = lambda letters, threshold: error(real.close, letters, threshold)
    return faulty


@pytest.mark.parametrize(
    "error",
    [
        one_too_low,
        one_too_high,
        first_letter_dropped,
        last_letter_dropped,
        mirror_without_equal_letters,
        mirror_of_a_lopsided_slice,
    ],
)
def test_an_error_in_the_search_is_caught(english, error):
    assert is_caught(closing_with(error, english.real), english)


def test_a_right_mirror_constraint_is_no_error(english):
    def mirror(close, letters, threshold):
        return ordered(close, letters, threshold, mirror_pairs(letters), str.__le__)

    symmetric = [answer for answer in english.answers if list(turns(answer[0])).count(answer[0]) > 1]
    assert first_disagreement(closing_with(mirror, english.real), symmetric) is None


def with_new_kernels(real):
    fresh = copy(real)
    fresh.context = ProofContext(real.context.problem, MEMORY_BYTES)
    return fresh


@pytest.mark.parametrize(("cell", "other"), [(5, 10), (1, 4), (15, 14), (3, 4)])
def test_a_link_that_the_kernels_lack_or_gain_is_caught(english, monkeypatch, cell, other):
    masks = list(problem.neighbour_masks((4, 4)))
    masks[cell] ^= 1 << other
    monkeypatch.setattr(problem, "neighbour_masks", lambda size: masks)
    assert is_caught(with_new_kernels(english.real), english)


@pytest.mark.parametrize("longest", [8, 9])
def test_a_trie_that_lacks_long_words_is_caught(english, monkeypatch, longest):
    lexicon, by_length = english.lexicon, [int(length <= longest) for length in range(65)]
    scorer = Scorer(lexicon.links, lexicon.sizes, bytes(len(lexicon.alphabet)), by_length, 2)
    monkeypatch.setattr(problem, "make_scorer", lambda *_: scorer)
    assert is_caught(with_new_kernels(english.real), english)


def plain_is_caught(plain, english):
    answers = (
        (letters, *plain_answer(english.real, plain, letters)) for letters, _, _ in english.answers[4:]
    )
    return first_disagreement(english.real, answers)


@pytest.mark.parametrize(
    "bound",
    [
        pytest.param(lambda paths: len(dict(paths)) - 1, id="one too low"),
        pytest.param(len, id="a word counts for each path"),
        pytest.param(lambda paths: len({frozenset(cells) for _, cells in paths}), id="anagrams count once"),
    ],
)
def test_an_error_in_the_plain_bound_is_caught(english, bound):
    plain = copy(english.plain)
    plain.bound = bound
    assert plain_is_caught(plain, english)


def test_a_plain_prover_that_keeps_one_path_of_each_word_is_caught(english):
    """The bound is then right at the root, and every value on a single board is right too."""
    plain = copy(english.plain)
    plain.paths = lambda letters: list(dict(english.plain.paths(letters)).items())
    assert plain.value(BEST) == english.plain.value(BEST)
    assert plain_is_caught(plain, english)


@pytest.mark.parametrize("board", GOOD_BOARDS)
def test_a_narrowed_class_reports_its_planted_board(each_list, board):
    real, plain = each_list.real, each_list.plain
    whole = real.class_of(board)
    own = turn_within(whole, board)
    letters = tuple(whole[cell] if cell in (0, 2, 5, 7, 10, 13) else own[cell] for cell in range(16))
    assert reports(real, plain, letters, board)

    def losing(close, letters, threshold):
        return close(with_cell(letters, 5, letters[5].replace(own[5], "")), threshold)

    assert not reports(closing_with(losing, real), plain, letters, board)


def test_a_whole_3x3_class_reports_its_planted_board(english):
    real, board = RealProver(english.lexicon, 3), "depraslet"
    assert reports(real, english.plain, real.class_of(board), board)


def test_the_command_fails_only_if_the_provers_differ(english, tmp_path, capsys, monkeypatch):
    words = {word for word, _ in english.plain.paths(BEST)} | {"abcdefghijklmnopqrstuvwxyz"}
    path = tmp_path / "english.txt"
    path.write_text("\n".join(sorted(words)))
    arguments = [str(path), "--slices", "1", "--open", "2", "--planted", "ser/pit/lan"]
    assert main(arguments) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == ["agreed:", "reported:", "0"]
    monkeypatch.setattr(PlainProver, "bound", lambda _, paths: len(dict(paths)) + 1)
    assert main(arguments) == 1
    assert capsys.readouterr().out.endswith("2 failed\n")
