from itertools import product

from hypothesis import given

from engine.sokoban import Level, solve
from engine.sokoban.play.symmetry import CLOCKWISE, SYMMETRIES
from tests.engine.sokoban import oracle


def test_a_quarter_turn():
    assert CLOCKWISE.rows(["abc", "d"]) == ("da", " b", " c")
    assert CLOCKWISE.moves("[u]2(rD)l") == "[r]2(dL)u"


def test_there_are_eight_and_each_has_its_inverse():
    rows = ("abc", "def")
    assert len({symmetry.rows(rows) for symmetry in SYMMETRIES}) == 8
    assert {symmetry.inverse.rows(symmetry.rows(rows)) for symmetry in SYMMETRIES} == {rows}


@given(oracle.small_levels())
def test_rows_squares_and_moves_turn_together(rows):
    level = Level(rows)
    solution = solve(level).solution
    for symmetry in SYMMETRIES:
        turned = symmetry.rows(rows)
        assert {symmetry.square(wall, level.height, level.width) for wall in level.walls} == oracle.find(
            turned, "#"
        )
        assert not solution or oracle.solves(turned, symmetry.moves(solution))


def test_one_after_another_is_one_of_the_eight():
    rows = ("abc", "def")
    for first, later in product(SYMMETRIES, repeat=2):
        assert first.then(later).rows(rows) == later.rows(first.rows(rows))
