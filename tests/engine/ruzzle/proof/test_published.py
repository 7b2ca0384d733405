from pathlib import Path

import pytest

from engine.ruzzle import BoardProblem, Constraints, Game, Objective, Rules, load_lexicon, merge_journals
from engine.ruzzle.proof.published import PUBLISHED
from engine.ruzzle.proof.ranking import ProvenBest, Ranking, SavedProof, published_best
from engine.store import Store

JOURNAL = Path(__file__).parents[4] / "docs" / "proofs" / "4x4-twl06.journal"


@pytest.fixture
def path(reference):
    return reference / "words" / "twl06.txt"


def test_the_published_answer_is_that_of_a_finished_journal(path):
    summary = merge_journals([JOURNAL], load_lexicon(path))
    assert set(PUBLISHED) == {summary.problem.key}
    answer = ProvenBest(summary.value, summary.boards, summary.more_boards, published=True)
    assert published_best(summary.problem) == answer
    assert summary.proven


@pytest.mark.parametrize(
    "other",
    [
        {"size": (3, 4)},
        {"objective": Objective.POINTS},
        {"rules": Rules(game=Game.BOGGLE)},
        {"rules": Rules(min_length=3)},
        {"constraints": Constraints(excluded="e")},
        {"constraints": Constraints(locked={(1, 1): "q"})},
        {"constraints": Constraints(required=("quiz",))},
        {"constraints": Constraints(forbidden=("rain",))},
        {"constraints": Constraints(between=(40, 45))},
    ],
)
def test_it_answers_no_other_question(path, other):
    assert published_best(BoardProblem(load_lexicon(path), **other)) is None


def test_it_goes_by_the_words_and_not_by_their_file(path, tmp_path):
    words = path.read_text().split()
    saved, longer = tmp_path / "mine.txt", tmp_path / "twl06.txt"
    saved.write_text("\r\n".join(reversed(words)).upper(), encoding="utf-8-sig")
    longer.write_text("\n".join([*words, "zzzq"]))
    assert published_best(BoardProblem(load_lexicon(saved))).value == 1212
    assert published_best(BoardProblem(load_lexicon(longer))) is None


def test_it_is_neither_stored_nor_forgotten_and_gives_way_to_ones_own_proof(path):
    store, problem = Store(), BoardProblem(load_lexicon(path))
    published = Ranking(store, problem).proven
    assert published.published
    assert SavedProof(store, problem).read() is None
    SavedProof(store, problem).write(published)
    ranking = Ranking(store, problem)
    assert ranking.proven == published._replace(published=False)
    ranking.forget()
    assert ranking.proven == published
