"""Lists with more letters than the scorer has room for."""

from collections import Counter
from random import Random

import pytest

from engine.jobs import Ending, Limits
from engine.ruzzle import (
    Board,
    BoardError,
    BoardProblem,
    Constraints,
    JournalChecker,
    Objective,
    Optimizer,
    Prover,
    Race,
    Rules,
    find_words,
    finder,
    load_lexicon,
    merge_journals,
    score_boards,
)
from engine.ruzzle.board import pair_tile
from engine.ruzzle.finder import trace_word
from engine.ruzzle.notation.plain_lines import PlainLines
from engine.ruzzle.optimize.leaderboard import Leaderboard
from engine.ruzzle.practice.dealing import deal_board
from engine.ruzzle.practice.drill import deal_drill
from engine.ruzzle.proof.ranking import ProvenBest, Ranking, SavedProof
from engine.ruzzle.words.lexicon import UNRATED, build_lexicon
from engine.store import Store
from tests.engine.ruzzle.oracle import paths

CZECH = "aábcčdďeéěfghiíjklmnňoópqrřsštťuúůvwxyýzž"
HAN = "".join(map(chr, range(0x4E00, 0x4E00 + 1500)))
ALPHABETS = {"32": CZECH[:32], "33": CZECH[:33], "czech": CZECH, "1024": HAN[:1024], "1500": HAN}
RULES = Rules(language="other")
QUICK = Limits(threads=1, seed=1, work=2000)


def listed(words):
    return build_lexicon("test", dict.fromkeys(words, UNRATED), language="other")


def words_on(rows, words, game="ruzzle"):
    return [word for word in words if next(paths(rows, word, game), None)]


def random_words(alphabet, count=300):
    chance = Random(1)
    words = {"".join(chance.choices(alphabet, k=chance.randint(2, 4))) for _ in range(count)}
    return sorted(words | {letter * 2 for letter in alphabet})


def board_of(words, chance, side=4):
    letters = "".join(chance.choices(words, k=side * side))[: side * side]
    return Board.from_letters(letters, columns=side)


@pytest.fixture(scope="module")
def czech():
    """Its words, its lexicon, and its nine rarest letters."""
    words = random_words(CZECH)
    counts = Counter("".join(words))
    rare = sorted(CZECH, key=lambda letter: (-counts[letter], letter))[32:]
    return words, listed(words), "".join(sorted(rare))


@pytest.mark.parametrize("alphabet", ALPHABETS.values(), ids=ALPHABETS)
@pytest.mark.parametrize("steps", [finder._WALK_STEPS, 0], ids=["walk", "word by word"])
def test_the_finder_has_every_letter(alphabet, steps, monkeypatch):
    monkeypatch.setattr(finder, "_WALK_STEPS", steps)
    words, chance = random_words(alphabet), Random(2)
    lexicon = listed(words)
    assert (set(lexicon.alphabet), len(lexicon), lexicon.skipped) == (set(alphabet), len(words), 0)
    assert all(word in lexicon for word in words)
    for side in (3, 8):
        board = board_of(words, chance, side)
        possible = [word for word in words if set(word) <= set(board.letters)]
        assert (
            {word.text for word in find_words(board, lexicon)} == set(words_on(board.rows, possible)) != set()
        )


@pytest.mark.parametrize("alphabet", ALPHABETS.values(), ids=ALPHABETS)
@pytest.mark.parametrize("game", ["ruzzle", "boggle"])
def test_few_boards_and_many_score_as_the_oracle_does(alphabet, game):
    words, chance = random_words(alphabet), Random(3)
    boards = [board_of(words, chance, 2) for _ in range(40)]
    rules = Rules(game=game, language="other", min_length=2)
    found = [words_on(b.rows, [w for w in words if w[0] in b.letters], game) for b in boards]
    for copies in (1, 25):
        assert score_boards(boards * copies, listed(words), rules=rules) == list(map(len, found)) * copies


def test_points_are_the_same_for_few_boards_and_many(czech):
    words, lexicon, _ = czech
    values, chance = {letter: code % 9 + 1 for code, letter in enumerate(CZECH)}, Random(4)
    boards = [board_of(words, chance, 2) for _ in range(20)]
    points = [sum(values[letter] for word in words_on(b.rows, words) for letter in word) for b in boards]
    rules = Rules(language="other", values=values)
    for copies in (1, 50):
        assert (
            score_boards(boards * copies, lexicon, rules=rules, objective=Objective.POINTS) == points * copies
        )


def test_plain_lines_leave_a_rare_letter_to_the_full_reader():
    lexicon = listed([*(letter * 3 for letter in CZECH if letter != "a"), "ab"])
    lines = PlainLines("bbb/bcd\nabb/bcd\n", lexicon, RULES, Objective.WORDS)
    assert [lines.report(block, as_json=False) for block in lines.blocks(1)] == ["bbb/bcd 1\n"]


def test_two_letter_tiles_and_the_longest_word():
    lexicon = listed([*random_words(HAN, 0), "chůd"])
    assert [word.text for word in find_words(Board((pair_tile("ch") + "ů", "dx")), lexicon)] == ["chůd"]
    rows = tuple(HAN[8 * row : 8 * row + 8][:: -1 if row % 2 else 1] for row in range(8))
    assert len(trace_word(HAN[:64], Board(rows), RULES, {}).path) == 64


@pytest.mark.parametrize("alphabet", ALPHABETS.values(), ids=ALPHABETS)
def test_editing_takes_an_alphabet_past_a_limit_and_back(alphabet):
    words = random_words(alphabet)
    grown = listed(words).edited(allowed=["ωω"])
    assert grown.fingerprint == listed([*words, "ωω"]).fingerprint != listed(words).fingerprint
    assert grown.edited(blocked=["ωω"]).fingerprint == listed(words).fingerprint


def test_a_file_keeps_its_letters_through_the_cache(czech, tmp_path):
    (path := tmp_path / "list.txt").write_text("\n".join(czech[0]), encoding="utf-8")
    assert [load_lexicon(path).fingerprint for _ in range(2)] == [czech[1].fingerprint] * 2


def test_practice_deals_and_drills_every_letter(czech):
    _, lexicon, rare = czech
    assert {tile for seed in range(50) for tile in deal_board(lexicon, seed=seed).letters} == set(CZECH)
    wanted = [letter * 2 for letter in rare[:3]]
    deal = deal_drill(wanted, lexicon, rules=RULES, seed=1)
    assert list(deal.drilled) == words_on(deal.board.rows, wanted) == wanted


@pytest.mark.parametrize("job", [Optimizer, Race])
def test_a_search_names_the_letters_that_it_leaves_out(czech, job):
    words, lexicon, rare = czech
    result = job(lexicon, start=Board((rare[:3], rare[3:6])), limits=QUICK).run()
    assert (result.left_out, result.value) == (rare, len(words_on(result.board.rows, words)))


def test_a_search_makes_room_for_its_locks_and_words(czech):
    words, lexicon, rare = czech
    constraints = Constraints(locked={(0, 0): rare[0].upper()}, required=(rare[1:3],))
    result = Optimizer(lexicon, size=(3, 3), constraints=constraints, limits=QUICK).run()
    assert (result.board[0, 0], len(result.left_out)) == (rare[0], len(rare))
    assert set(result.left_out).isdisjoint(rare[:3])
    assert words_on(result.board.rows, [rare[1:3]])
    assert result.value == len(words_on(result.board.rows, words))
    with pytest.raises(BoardError, match="41 different letters"):
        Optimizer(lexicon, size=(8, 8), constraints=Constraints(required=(CZECH,)))


def test_a_list_may_have_no_word_of_its_commonest_letters():
    lexicon = listed([HAN[at % 32] + HAN[32 + at] for at in range(96)])
    assert Optimizer(lexicon, size=(2, 2), limits=QUICK).run().value == 0
    assert score_boards([Board((HAN[0] + HAN[32], "ab"))] * 1000, lexicon) == [1] * 1000


@pytest.mark.parametrize("locks", [0, 1])
def test_a_proof_without_some_letters_is_finished_but_proves_nothing(czech, tmp_path, locks):
    _, lexicon, rare = czech
    journal, constraints = tmp_path / "journal", Constraints(locked={(0, 0): rare[0]} if locks else {})
    result = Prover(lexicon, size=(2, 2), constraints=constraints, journal=journal).run()
    assert (result.ending, result.proven, len(result.left_out)) == (Ending.DONE, False, len(rare))
    summary = merge_journals([journal], lexicon)
    assert (summary.finished, summary.proven, summary.left_out) == (True, False, result.left_out)
    assert JournalChecker(journal, lexicon, samples=1).run().passed


def test_a_proof_holds_if_the_letters_left_out_are_excluded(czech):
    _, lexicon, rare = czech
    assert Prover(lexicon, size=(2, 2), constraints=Constraints(excluded=rare)).run().proven


def test_what_was_stored_for_the_cut_list_opens_but_is_not_proven(czech):
    words, lexicon, rare = czech
    cut = BoardProblem(listed(word for word in words if set(word).isdisjoint(rare)), size=(2, 2))
    proof, store = Prover(cut).run(), Store()
    Ranking(store, cut).note_proof(proof)
    assert SavedProof(store, cut).read() == ProvenBest(proof.value, proof.boards, proof.more_boards)
    whole = BoardProblem(lexicon, size=(2, 2))
    assert whole != cut
    assert Ranking(store, whole).proven is None
    assert Leaderboard(store, lexicon, size=(2, 2)).read()[0].board == proof.boards[0]
    resumed = Prover(whole).run()
    assert resumed.resumed == resumed.classes
