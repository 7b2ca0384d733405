import os
from random import Random

import pytest

from benchmarks import sokoban_shortener_limits as shapes
from engine.sokoban import Level, verify
from engine.sokoban.kernels.shorten.loop_cutter import LoopCutter
from engine.sokoban.kernels.shorten.move_buffer import MoveBuffer
from engine.sokoban.shorten import annealing
from engine.sokoban.shorten.annealing import AnnealingRun
from engine.storage.files import MEGABYTE
from tests.engine.sokoban import oracle
from tests.engine.sokoban.shorten.test_shortener import wandering_solution


def size(moves):
    return sum(map(str.isupper, moves)), len(moves)


def test_it_can_end_after_any_slice_with_no_closing_work(monkeypatch):
    monkeypatch.setattr(annealing, "SLICE", 30)
    monkeypatch.setattr(annealing, "_CLOSING_WORK", 0)
    random, sizes = Random(3), set()
    for _ in range(150):
        rows = oracle.random_rows(random)
        level = Level(rows)
        if level.problems or not (moves := wandering_solution(rows, random)):
            continue
        for slices in (0, 1, 2, 5, 12, 40):
            work = AnnealingRun(level, level.start, moves, 16 * MEGABYTE)
            for _ in range(slices):
                work.advance()
            best = work.solution()
            assert oracle.solves(rows, best)
            assert size(best) <= size(moves)
            sizes.add((rows, size(best)))
    assert len(sizes) > len({rows for rows, _ in sizes}) + 10  # or nothing was ended half way


def test_a_slice_of_a_long_solution_leaves_the_rest_for_later():
    rows, moves = shapes.looping()
    level = Level(rows)
    early, late = (AnnealingRun(level, level.start, moves, MEGABYTE) for _ in range(2))
    while late.advance():
        pass
    assert len(moves) > len(early.solution()) > len(moves) * 0.9
    assert late.solution() == "R"


def test_long_walks_are_cut_first_and_a_slice_at_a_time(monkeypatch):
    monkeypatch.setattr(annealing, "_CLOSING_WORK", 0)
    rows, moves = shapes.far_pushes(5, 50)
    level = Level(rows)
    early, late = (AnnealingRun(level, level.start, moves, MEGABYTE) for _ in range(2))
    while late.advance():
        pass
    for _ in range(8):
        early.advance()
    assert len(late.solution()) < len(early.solution()) < len(moves)


def test_loops_are_still_cut_after_the_table_has_filled():
    rows, moves = shapes.far_pushes(5, 20)
    level, at = Level(rows), moves.rindex("RRR") + 1
    looped = moves[:at] + "RurrdLulld" + moves[at:]
    assert verify(level, looped).valid
    assert size(moves)[0] > 2**15
    buffer = MoveBuffer(looped, 0, level.grid.width, level.grid.cell(level.start.player))
    assert not LoopCutter(buffer, size(looped)[0], 0).advance(10**9)
    replay = verify(level, buffer.text())
    assert (replay.valid, replay.pushes) == (True, size(moves)[0])


@pytest.mark.skipif(not shapes.STATUS.exists(), reason="needs Linux's /proc")
@pytest.mark.parametrize("shape", [shapes.coded, shapes.snaking])
def test_millions_of_moves_fit_the_memory_limit(shape):
    limit = 64 + 28  # chardet's models stay in memory once a file has been read
    _, megabytes, result = shapes.measure(shape(), ["--time-limit", "1", "--memory", str(limit)])
    assert result["status"] == "solved"
    assert megabytes <= limit or "asan" in os.environ.get("LD_PRELOAD", "")
