from random import Random

import pytest

from engine.sokoban import Level, Metric, MovesError, Stretch, align, verify
from engine.sokoban.coach import alignment
from tests.engine.sokoban import oracle
from tests.engine.sokoban.shorten.test_shortener import wandering_solution

ROWS = ("#######", "#     #", "#.$@$.#", "#     #", "#######")
LEVEL = Level(ROWS)


def positions(moves):
    walls, _, *position = oracle.parse(ROWS)
    line = [tuple(position)]
    for move in moves:
        line += [tuple(after) for made, *after in oracle.successors(walls, *line[-1]) if made == move]
    return line


def most_shared(line, other):
    row = [0] * (len(other) + 1)
    for position in line:
        above, row = row, [0]
        for at, another in enumerate(other):
            row.append(above[at] + 1 if position == another else max(above[at + 1], row[at]))
    return row[-1]


def spliced(solution, stretch):
    assert solution[stretch.start :].startswith(stretch.moves)
    return solution[: stretch.start] + stretch.other + solution[stretch.start + len(stretch.moves) :]


def check_splices(solution, other):
    stretches, whole = align(LEVEL, solution, other), solution
    for stretch in reversed(stretches):
        replay = verify(LEVEL, spliced(solution, stretch))
        assert replay.valid and other[stretch.other_start :].startswith(stretch.other)
        assert len(solution) - replay.moves == stretch.gain(Metric.MOVES)
        assert verify(LEVEL, solution).pushes - replay.pushes == stretch.gain(Metric.PUSHES)
        whole = spliced(whole, stretch)
    assert whole == other
    for metric in Metric:
        difference = metric.score(solution)[0] - metric.score(other)[0]
        assert sum(stretch.gain(metric) for stretch in stretches) == difference
    return stretches


@pytest.mark.parametrize("held", [50_000, 6])
def test_each_stretch_splices_in_and_no_shared_position_is_missed(monkeypatch, held):
    monkeypatch.setattr(alignment, "_MOST_POSITIONS", held)
    random = Random(0)
    lines = [random.choice(["", "ud", "dudu"]) + wandering_solution(ROWS, random) for _ in range(9)]
    for solution in lines:
        for other in lines:
            stretches = check_splices(solution, other)
            if held > len(solution + other):
                # A stretch passes no shared position but its ends, which are one if a way is empty.
                apart = sum(len(each.moves) - bool(each.moves and each.other) for each in stretches)
                line, other_line = positions(solution), positions(other)
                apart += line[-1] != other_line[-1]
                assert len(line) - apart == most_shared(line, other_line)


def test_pushes_in_another_order_are_one_stretch():
    assert align(LEVEL, "LurdR", "RlL") == [Stretch(0, "LurdR", 0, "RlL")]


def test_wins_on_different_squares_share_no_ending():
    assert check_splices("LrRud", "RlLud") == [Stretch(0, "LrRud", 0, "RlLud")]


def test_the_better_solution_may_be_the_longer_in_a_stretch():
    stretches = check_splices("ududLrR", "LurdR")
    assert [each.gain(Metric.MOVES) for each in stretches] == [4, -2]


def test_long_solutions_that_pace_to_and_fro():
    stretches = check_splices("ud" * 30_000 + "L" + "du" * 9 + "rR", "du" * 20_000 + "LrR")
    assert stretches[-1] == Stretch(60_001, "du" * 9, 40_001, "")


def test_any_spelling_is_read_and_only_solutions_are_lined_up():
    assert align(LEVEL, "l 2r", "LrR") == []
    with pytest.raises(MovesError, match="not a solution"):
        align(LEVEL, "LrR", "L")
