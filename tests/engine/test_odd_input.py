"""Odd arguments to the public API give an answer or a PuzzleError. `make sanitize` watches the kernels."""

import io
import threading
from contextlib import suppress

import pytest
from hypothesis import given, strategies as st

from engine import ruzzle, sokoban
from engine.errors import LimitError, PuzzleError
from engine.jobs import MAX_MEMORY_MB, Limits
from engine.storage.files import MEGABYTE, read_stream
from tests.engine.ruzzle import oracle

HUGE = 10**30
LEVEL = sokoban.Level(("########", "#      #", "# $$@ .#", "#     .#", "########"))
WORDS = oracle.lexicon_of(["tea", "eat", "qua", "a"])
NUMBERS = st.integers(-1, 5) | st.sampled_from([HUGE, -HUGE, 2**31, 2**32 + 1])
SQUARES = st.tuples(NUMBERS, NUMBERS)
BRIEF = Limits(work=200, threads=1, seconds=5)


@given(st.lists(st.text("##  $.*@+", max_size=6), max_size=5), st.booleans(), st.data())
def test_any_level_and_position(rows, walled, data):
    level = sokoban.Level(["#" * 8, *(f"#{row:6}#" for row in rows), "#" * 8] if walled else rows)
    for board in (level, LEVEL):
        squares = st.sampled_from(sorted(board.floor) or [(0, 0)]) | SQUARES
        boxes = st.frozensets(squares, min_size=board.box_count, max_size=board.box_count)
        position = data.draw(st.just(board.start) | st.builds(sokoban.Position, boxes, squares | st.none()))
        with suppress(PuzzleError):
            for model in sokoban.Model:
                sokoban.analyze(board, position=position, model=model)
            result = sokoban.solve(board, position=position, limits=BRIEF)
            assert result.solution is None or sokoban.verify(board, result.solution, position=position).valid
            sokoban.SearchTracer(board, position=position, limits=BRIEF).run()
            router, target = sokoban.Router(board, position), data.draw(squares)
            router.walk(target)
            list(router.sends(min(position.boxes), target))


@given(SQUARES, st.dictionaries(SQUARES, st.text("taq\0ß", max_size=2), max_size=2), st.data())
def test_any_size_and_constraints(size, locked, data):
    letters = st.text("teaquz", max_size=5)
    size = data.draw(st.sampled_from([size, (1, 1), (2, 2), (1, 8), (8, 8)]))
    wishes = ruzzle.Constraints(
        locked=locked, excluded=data.draw(letters), required=tuple(data.draw(st.lists(letters, max_size=1)))
    )
    options = {
        "size": size,
        "constraints": wishes,
        "rules": ruzzle.Rules(game=data.draw(st.sampled_from(ruzzle.Game))),
    }
    with suppress(PuzzleError):
        result = ruzzle.Optimizer(WORDS, target=data.draw(NUMBERS), limits=BRIEF, **options).run()
        assert ruzzle.score_boards([result.board], WORDS, rules=options["rules"]) == [result.value]


@pytest.mark.parametrize(
    "extreme",
    [{"work": HUGE}, {"seed": HUGE}, {"seed": -HUGE}, {"memory_mb": MAX_MEMORY_MB}, {"memory_mb": 1}],
)
def test_extreme_limits(extreme):
    limits = Limits(**{"seconds": HUGE**20, "work": 10_000, "threads": 2} | extreme)
    for method in sokoban.Method:
        assert sokoban.solve(LEVEL, method=method, limits=limits).status in ("solved", "memory")
    solution = sokoban.solve(LEVEL).solution
    assert sokoban.Shortener(LEVEL, solution, limits=limits).run().status == "solved"
    assert sokoban.Analyzer(LEVEL, limits=limits).run().search_finished
    assert ruzzle.Optimizer(WORDS, size=(2, 2), target=2, limits=limits).run().value == 2
    assert ruzzle.Prover(WORDS, size=(2, 2), limits=limits).run().value == 2
    estimate = ruzzle.Estimator(WORDS, size=(2, 2), threshold=2**31 - 1, samples=HUGE, limits=limits).run()
    assert estimate.sampled == estimate.classes


def test_more_memory_than_can_be_addressed_is_refused():
    with pytest.raises(LimitError, match="memory"):
        Limits(memory_mb=HUGE)


def test_a_thread_that_cannot_start_ends_the_job(monkeypatch):
    starts = [threading.Thread.start]

    def start_only_one(thread):
        if not starts:
            raise RuntimeError("can't start new thread")
        starts.pop()(thread)

    monkeypatch.setattr(threading.Thread, "start", start_only_one)
    with pytest.raises(MemoryError):
        ruzzle.Optimizer(WORDS, limits=Limits(threads=3)).run()


def test_a_short_stream_reserves_no_more_than_a_piece():
    class Frugal(io.BytesIO):
        def read(self, size):
            assert size <= MEGABYTE
            return super().read(size)

    assert read_stream(Frugal(b"tea"), "list", 4096 * MEGABYTE) == b"tea"


def test_a_command_that_runs_out_of_memory_says_so(cli, monkeypatch):
    def refuse(*_):
        raise MemoryError

    monkeypatch.setattr("engine.sokoban.formats.sources._read", refuse)
    status, _, error = cli("sokoban", "solve", "microban")
    assert (status, "out of memory" in error) == (2, True)
