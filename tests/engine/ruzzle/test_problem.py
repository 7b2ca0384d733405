import pickle
from dataclasses import FrozenInstanceError, replace

import pytest

from engine.jobs import Limits
from engine.ruzzle import (
    Board,
    BoardError,
    BoardProblem,
    Constraints,
    Estimator,
    Leaderboard,
    Optimizer,
    Prover,
    Race,
    Rules,
)
from engine.ruzzle.proof.ranking import ProvenBest, Ranking, SavedProof
from engine.store import Store
from tests.engine.ruzzle.oracle import lexicon_of

WORDS = ["at", "sat", "eat", "tea", "seat", "cab"]
PROBLEM = BoardProblem(lexicon_of(WORDS), size=(2, 2))
BEST = ProvenBest(5, (Board(("ae", "st")),), more_boards=False)
OTHERS = [
    replace(PROBLEM, lexicon=lexicon_of([*WORDS, "cat"])),
    replace(PROBLEM, rules=Rules(min_length=1)),
    replace(PROBLEM, rules=Rules(game="boggle", min_length=2)),
    replace(PROBLEM, size=(2, 3)),
    replace(PROBLEM, objective="points"),
    replace(PROBLEM, objective="points", rules=Rules(values={"a": 9})),
    replace(PROBLEM, constraints=Constraints(excluded="c")),
    replace(PROBLEM, constraints=Constraints(locked={(1, 0): "a"})),
    replace(PROBLEM, constraints=Constraints(locked={(0, 2): "a"})),
    replace(PROBLEM, constraints=Constraints(required=("at",))),
]


def test_whatever_can_change_the_answer_changes_the_key():
    assert len({problem.key for problem in (PROBLEM, *OTHERS)}) == 1 + len(OTHERS)


def test_nothing_else_does():
    typed = Constraints(locked={(1, 1): "É", (0, 0): "A"}, excluded="CbZc", required=("Tea ", "at", "AT"))
    clean = Constraints(locked={(0, 0): "a", (1, 1): "e"}, excluded="bc", required=("at", "tea"))
    renamed = replace(PROBLEM.lexicon, name="renamed")
    same = BoardProblem(renamed, rules=Rules(min_length=2, values={"a": 9}), size=(2, 2), constraints=typed)
    assert len({same, replace(PROBLEM, constraints=clean), pickle.loads(pickle.dumps(same))}) == 1


def test_a_problem_cannot_be_changed():
    locked = {(0, 0): "a"}
    problem = replace(PROBLEM, constraints=Constraints(locked=locked))
    locked.clear()
    assert problem.constraints.locked == {(0, 0): "a"}
    with pytest.raises(FrozenInstanceError):
        problem.size = (3, 3)


@pytest.mark.parametrize("job", [Optimizer, Race, Prover, Estimator])
def test_each_job_takes_a_problem_whole(job):
    problem = replace(PROBLEM, objective="points", constraints=Constraints(excluded="c"))
    made = job(problem, limits=Limits(seed=7))
    assert (type(made), made.problem, made.limits.seed) == (job, problem, 7)
    assert made.problem is problem
    assert job(problem, size=(2, 3)).problem == replace(problem, size=(2, 3))


def test_constraints_that_do_not_fit_are_refused_by_the_job_alone():
    problem = replace(PROBLEM, constraints=Constraints(locked={(0, 0): "z"}))
    assert not Ranking(Store(), problem).boards
    with pytest.raises(BoardError, match="'Z'"):
        Optimizer(problem)


def test_a_saved_proof_answers_only_its_own_problem():
    store = Store()
    SavedProof(store, PROBLEM).write(BEST)
    assert SavedProof(store, PROBLEM).read() == BEST
    assert [SavedProof(store, other).read() for other in OTHERS] == [None] * len(OTHERS)


def test_a_proof_is_ranked_in_the_next_run_until_it_is_forgotten():
    store = Store()
    Ranking(store, PROBLEM).note_proof(Prover(PROBLEM).run())
    later = Ranking(store, PROBLEM)
    assert later.proven.value == later.boards[0].value == 5
    assert Leaderboard(store, PROBLEM.lexicon, size=(2, 2)).read() == later.boards
    later.forget()
    assert (Ranking(store, PROBLEM).proven, Ranking(store, PROBLEM).boards) == (None, ())


def test_the_names_that_0_1_0_gave_are_still_found():
    """Both names were printed by that release."""
    problem = replace(PROBLEM, constraints=Constraints(locked={(0, 1): "e"}, excluded="CB"))
    assert Prover(problem).journal.name == "473f1cc65fdda5b3.journal"
    store, name = Store(), "ruzzle.proven.1.176e4a74880b0c00e9089e278b309dc194bafa7ec9709da6ba5320368b7676d2"
    store.set_setting(name, {"value": 5, "boards": ["ae/st"], "more_boards": False})
    assert SavedProof(store, problem).read() == BEST
    SavedProof(store, problem).clear()
    assert SavedProof(store, problem).read() is None
