from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings, strategies as st

from engine.jobs import Limits
from engine.ruzzle import (
    Board,
    BoardProblem,
    Constraints,
    Estimator,
    JournalError,
    Prover,
    Rules,
    load_lexicon,
    parse_locks,
    score_boards,
)
from engine.ruzzle.problem import BoardSpace
from engine.ruzzle.proof.classes import Classes
from engine.ruzzle.proof.closing import BestBoards, ClassTask, ProofContext, close_class
from tests.engine.ruzzle import oracle

LETTERS = "aqut"
word_lists = st.lists(st.text(LETTERS, min_size=2, max_size=6), min_size=4, max_size=40).map(
    lambda w: [*w, LETTERS]
)
games, objectives = st.sampled_from(["ruzzle", "boggle"]), st.sampled_from(["words", "points"])
SMALL = {"size": (2, 3), "constraints": Constraints(excluded="bcfghjkmquvwxyz")}


def every_board(letters, columns):
    return [Board.from_letters("".join(tiles), columns=columns) for tiles in product(*letters)]


def winners(space, boards, values):
    most = max(values)
    return most, {
        space.representative(board) for board, value in zip(boards, values, strict=True) if value == most
    }


@given(word_lists, games, objectives)
def test_a_whole_proof_agrees_with_the_plain_oracle(words, game, objective):
    lexicon, rules = oracle.lexicon_of(words), Rules(game=game)
    boards = every_board([LETTERS] * 4, 2)
    found = [oracle.solve(board.rows, set(words), game, rules.shortest) for board in boards]
    values = [len(each) if objective == "words" else sum(each.values()) for each in found]
    result = Prover(lexicon, rules=rules, size=(2, 2), objective=objective, fresh=True).run()
    assert result.proven
    assert (result.value, set(result.boards)) == winners(
        BoardSpace(lexicon, rules, (2, 2), Constraints()), boards, values
    )


@settings(max_examples=250)
@given(word_lists, games, objectives, st.sampled_from([(2, 3), (3, 3), (1, 7), (2, 7)]), st.data())
def test_no_bound_hides_a_board_of_any_class_in_any_memory(words, game, objective, size, data):
    lexicon, rules = oracle.lexicon_of(words), Rules(game=game)
    cells = size[0] * size[1]
    bucket = (
        st.sets(st.sampled_from(LETTERS), min_size=1, max_size=3 if cells < 9 else 2).map(sorted).map("".join)
    )
    letters = data.draw(st.tuples(*[bucket] * cells))
    boards = every_board(letters, size[1])
    values = score_boards(boards, lexicon, rules=rules, objective=objective, threads=1)
    space = BoardSpace(lexicon, rules, size, Constraints())
    context = ProofContext(
        BoardProblem(lexicon, rules=rules, size=size, objective=objective),
        data.draw(st.sampled_from([1, 1 << 15, 1 << 24])),
    )
    value, best = winners(space, boards, values)
    for threshold in (0, value):
        found = close_class(context, ClassTask(0, letters, threshold), lambda: False).best
        assert found == BestBoards(value).join(BestBoards(value, frozenset(best)))


@pytest.mark.parametrize(("size", "choices"), [((3, 3), 3), ((4, 4), 2)])
@pytest.mark.parametrize("objective", ["words", "points"])
def test_a_class_of_real_words_agrees_with_brute_force(size, choices, objective):
    english, random = load_lexicon("english"), Random(objective)
    letters = tuple("".join(sorted(random.sample("aeilnrst", choices))) for _ in range(size[0] * size[1]))
    boards = every_board(letters, size[1])
    space = BoardSpace(english, Rules(), size, Constraints())
    value, best = winners(space, boards, score_boards(boards, english, objective=objective))
    for memory, threshold in [(1 << 28, 0), (1 << 28, value), (1 << 21, value)]:
        context = ProofContext(BoardProblem(english, size=size, objective=objective), memory)
        found = close_class(context, ClassTask(0, letters, threshold), lambda: False).best
        assert found == BestBoards(value, frozenset(best))


def test_a_cell_with_32_letters_is_halved_before_any_other():
    alphabet, random = "".join(map(chr, range(0x430, 0x450))), Random(1)
    words = [
        *(letter * 2 for letter in alphabet),
        *("".join(random.choices(alphabet, k=3)) for _ in range(9000)),
    ]
    lexicon, letters, parts = oracle.lexicon_of(words), (alphabet, *[alphabet[:2]] * 8), []
    space, boards = BoardSpace(lexicon, Rules(), (3, 3), Constraints()), every_board(letters, 3)
    value, best = winners(space, boards, score_boards(boards, lexicon))
    context = ProofContext(BoardProblem(lexicon, size=(3, 3)), 1 << 24)
    found = close_class(context, ClassTask(0, letters, value), lambda: bool(parts.append(1))).best
    assert (len(lexicon.alphabet), found) == (32, BestBoards(value, frozenset(best)))
    assert len(parts) < 10


@pytest.mark.parametrize("layout", ["se.o/p.ts/lane/s.rg", ".a./tes/.r.", "....e"])
def test_locked_tiles_with_a_real_list(layout):
    size, locked = ((1, 5), {(0, 4): "e"}) if "/" not in layout else parse_locks(layout)
    english, constraints = load_lexicon("english"), Constraints(locked=locked, excluded="bcfghjkmquvwxyz")
    space = BoardSpace(english, Rules(), size, constraints)
    boards = every_board(
        [space.locked.get(cell, space.letters) for cell in range(size[0] * size[1])], size[1]
    )
    result = Prover(english, size=size, constraints=constraints).run()
    assert (result.value, set(result.boards)) == winners(space, boards, score_boards(boards, english))


@pytest.mark.parametrize("size", [(2, 2), (2, 3), (3, 3), (1, 4)])
def test_the_classes_cover_every_board_once(size):
    space = BoardSpace(oracle.lexicon_of(["ab"]), Rules(), size, Constraints())
    classes = Classes([["a", "b"]] * (size[0] * size[1]), space.symmetries)
    listed = [Board.from_letters("".join(classes.letters(n)), columns=size[1]).canonical() for n in classes]
    assert sorted(listed) == sorted(
        {board.canonical() for board in every_board(["ab"] * len(classes.buckets), size[1])}
    )
    assert (classes.count, sorted(classes.sample(Random(1)))) == (len(listed), sorted(classes))


def test_a_poor_threshold_is_raised(monkeypatch):
    english = load_lexicon("english")
    expected = Prover(english, **SMALL).run()
    poor = Board(("aaa", "aaa"))
    monkeypatch.setattr(
        Prover, "_first_best", lambda _: BestBoards(*score_boards([poor], english), frozenset([poor]))
    )
    result = Prover(english, fresh=True, **SMALL).run()
    assert result.first_threshold < result.value
    assert (result.proven, result.value, result.boards) == (True, expected.value, expected.boards)


@pytest.mark.parametrize("threads", [1, 6])
def test_a_work_limit_closes_exactly_that_many_classes(tmp_path, monkeypatch, threads):
    begun = []

    def noted(context, task, cancelled):
        begun.append(task.number)
        return close_class(context, task, cancelled)

    monkeypatch.setattr("engine.ruzzle.proof.class_job.close_class", noted)
    limits = Limits(work=3, threads=threads)
    result = Prover(load_lexicon("english"), journal=tmp_path / "journal", limits=limits, **SMALL).run()
    assert (len(begun), result.closed, result.ending) == (3, 3, "work")


def test_it_resumes_past_a_torn_line_and_a_damaged_one(tmp_path):
    english, journal = load_lexicon("english"), tmp_path / "journal"
    whole = Prover(english, **SMALL).run()
    part = Prover(english, journal=journal, limits=Limits(work=8, threads=1), **SMALL).run()
    assert (part.proven, part.ending) == (False, "work")
    lines = journal.read_bytes().split(b"\n")
    lines[3] = lines[3].replace(b'"class":', b'"class":1')
    journal.write_bytes(b"\r\n".join(lines)[:-5])
    rest = Prover(english, journal=journal, **SMALL).run()
    assert (rest.proven, rest.resumed, rest.boards) == (True, part.closed - 2, whole.boards)
    assert Prover(english, journal=journal, **SMALL).run().resumed == whole.classes


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"lexicon": oracle.lexicon_of(["tea"])}, "word list"),
        ({"rules": Rules(min_length=3)}, "minimum length"),
    ],
)
def test_another_proofs_journal_is_refused_and_kept(tmp_path, change, cause):
    context = {"lexicon": oracle.lexicon_of(["tea", "eat"]), "size": (2, 2), "journal": tmp_path / "journal"}
    Prover(**context).run()
    before = context["journal"].read_bytes()
    with pytest.raises(JournalError, match=cause):
        Prover(**context | change).run()
    assert context["journal"].read_bytes() == before


def test_a_file_that_is_no_journal_is_never_replaced(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(JournalError, match="not a proof"):
        Prover(oracle.lexicon_of(["tea"]), size=(2, 2), journal=tmp_path / "notes", fresh=True).run()
    assert (tmp_path / "notes").read_text() == "mine"


def test_an_estimate_scales_its_sample_to_all_the_classes(monkeypatch):
    def one_or_three_seconds(context, task, cancelled):
        return replace(close_class(context, task, cancelled), cpu_seconds=1 + 2 * (task.number % 2))

    monkeypatch.setattr("engine.ruzzle.proof.class_job.close_class", one_or_three_seconds)
    part, whole = (
        Estimator(load_lexicon("english"), samples=n, limits=Limits(seed=1), **SMALL).run() for n in (12, 999)
    )
    assert (part.sampled, whole.sampled) == (12, whole.classes)
    assert whole.low == pytest.approx(whole.high)
    assert part.low < whole.core_seconds < part.high
