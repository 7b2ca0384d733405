from itertools import product

from hypothesis import given, settings, strategies as st

from engine.jobs import Limits
from engine.ruzzle import Board, BoardProblem, JournalChecker, Prover, Rules, score_boards
from engine.ruzzle.proof.class_job import list_total
from engine.ruzzle.proof.closing import BestBoards
from tests.engine.ruzzle import oracle


def prove(lexicon, journal, size, work=None):
    return Prover(lexicon, size=size, journal=journal, limits=Limits(threads=1, seed=1, work=work)).run()


def test_boards_with_the_whole_list_leave_nothing_to_search(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.ruzzle.proof.class_job.close_class", None)
    monkeypatch.setattr(
        Prover, "_first_best", lambda _: BestBoards(2, frozenset([Board(("aaaa", "cata", "doga"))]))
    )
    lexicon = oracle.lexicon_of(["cat", "dog"])
    result = prove(lexicon, tmp_path / "j", (3, 4))
    assert (result.proven, result.value, result.more_boards) == (True, 2, True)
    # The list of 1,000 is full, but the locks leave a few in it that are turned copies.
    assert 990 < len({board.canonical() for board in result.boards}) == len(result.boards) <= 1000
    assert set(score_boards(result.boards, lexicon)) == {2}
    assert (tmp_path / "j").stat().st_size < 20_000 + 100 * result.classes


def test_a_full_list_of_ties_hides_no_better_board_and_resumes(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.ruzzle.proof.closing.MOST_BOARDS", 3)
    monkeypatch.setattr(Prover, "_first_best", lambda _: BestBoards(1, frozenset([Board(("aaa", "aat"))])))
    lexicon, path = oracle.lexicon_of(["at", "set", "eat", "sees", "tat", "ass", "tttt"]), tmp_path / "j"
    boards = [Board.from_letters("".join(tiles), columns=3) for tiles in product("aest", repeat=6)]
    prove(lexicon, path, (2, 3), work=5)
    result = prove(lexicon, path, (2, 3))
    assert (result.proven, result.resumed, result.more_boards) == (True, 5, True)
    assert result.value == max(score_boards(boards, lexicon))
    assert b'"value":%d,"boards":[]' % (result.value + 1) in path.read_bytes()
    assert prove(lexicon, path, (2, 3)).resumed == result.classes
    assert JournalChecker(path, lexicon, limits=Limits(threads=1)).run().passed


def test_classes_that_sought_no_ties_run_again_if_the_full_list_is_lost(tmp_path, monkeypatch):
    lexicon, path = oracle.lexicon_of(["at", "set"]), tmp_path / "j"
    with monkeypatch.context() as patch:
        patch.setattr("engine.ruzzle.proof.closing.MOST_BOARDS", 3)
        assert prove(lexicon, path, (2, 3)).more_boards
    header, _, *lines = path.read_bytes().split(b"\n")
    path.write_bytes(b"\n".join([header, *lines]))
    result = prove(lexicon, path, (2, 3))
    assert (result.proven, result.resumed, result.more_boards) == (True, 0, False)


@settings(max_examples=25)
@given(
    st.lists(st.text("aqu", min_size=2, max_size=5), max_size=3),
    st.sampled_from(["ruzzle", "boggle"]),
    st.sampled_from(["words", "points"]),
)
def test_no_board_exceeds_the_lists_total(words, game, objective):
    lexicon, rules = oracle.lexicon_of([*words, "aquaa"]), Rules(game=game)
    boards = [Board.from_letters("".join(tiles), columns=2) for tiles in product("aqu", repeat=4)]
    most = max(score_boards(boards, lexicon, rules=rules, objective=objective))
    assert most <= list_total(BoardProblem(lexicon, rules=rules, size=(2, 2), objective=objective))
