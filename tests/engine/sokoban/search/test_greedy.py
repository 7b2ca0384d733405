from hypothesis import given, settings, strategies as st

from engine.sokoban import Level
from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.search.parts.packer import GreedyWorker
from tests.engine.sokoban import oracle


def greedy(rows, seed=0):
    level = Level(rows)
    worker = GreedyWorker(Puzzle(level, level.start), seed, 1 << 26)
    while not (answer := worker.advance()) and not worker.given_up:
        pass
    return answer


def test_it_fills_a_goal_room_with_one_door():
    store = [" " * 41, *(" " + " $ " * 13 + " " if row % 2 else " " * 41 for row in range(1, 22))]
    room = ["." * 13 if 1 <= row <= 10 else " " * 13 for row in range(22)]
    rows = [
        f"#{left}{' ' if row == 20 else '#'}{right}#"
        for row, (left, right) in enumerate(zip(store, room, strict=True))
    ]
    rows[0] = "#@" + rows[0][2:-14] + "." * 13 + "#"
    rows = ("#" * 57, *rows[:-1], rows[-1], "#" + " " * 41 + "#" * 15, "#" * 57)
    assert Level(rows).box_count == 143
    assert oracle.solves(rows, greedy(rows).solution)


@settings(max_examples=25)
@given(oracle.small_levels(), st.integers(0, 999))
def test_it_answers_only_with_solutions(rows, seed):
    level = Level(rows)
    if not Puzzle(level, level.start).shut_off and level.start.boxes != level.goals:
        worker = GreedyWorker(Puzzle(level, level.start), seed, 1 << 26)
        answer = next(filter(None, (worker.advance() for _ in range(8))), None)
        assert answer is None or oracle.solves(rows, answer.solution)
