import pytest
from hypothesis import given, strategies as st

from engine.sokoban import Level, LevelError, MovesError, Position, verify
from engine.sokoban.rules import Warehouse
from tests.engine.sokoban import oracle

TWINS = Level(("#######", "#     #", "# $@$ #", "# . . #", "#######"))


@pytest.mark.parametrize("moves", ["ulDurrD", "uldurrd", "ulDu2rD", "ul d\r\nu(2(r))d", "ULDURRD"])
def test_any_spelling_of_a_solution_is_replayed(moves):
    replay = verify(TWINS, moves)
    assert (replay.valid, replay.solution, replay.pushes, replay.moves) == (True, "ulDurrD", 2, 7)


@pytest.mark.parametrize(
    ("moves", "problem"),
    [
        ("uu", "move 2 (u) walks into the wall at (0,3)"),
        ("ll", "move 2 (l) pushes the box at (2,1) into the wall"),
        ("uld", "the moves end with 1 box off the goals"),
    ],
)
def test_a_wrong_solution_is_told_where(moves, problem):
    assert verify(TWINS, moves).problem == problem


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("ulx", "character 3"),
        ("2(ul", "no '\\)'"),
        ("u3", "nothing to repeat"),
        ("999(999(999(u)))", "expands"),
    ],
)
def test_unreadable_moves(moves, cause):
    with pytest.raises(MovesError, match=cause):
        verify(TWINS, moves)


def test_a_position_must_fit_its_level():
    with pytest.raises(LevelError, match="no box can be moved"):
        verify(TWINS, "", position=Position(frozenset({(2, 2), (90, 90)}), (1, 1)))


@given(oracle.small_levels(), st.text("urdl", max_size=40))
def test_moves_agree_with_the_oracle_and_can_be_taken_back(rows, letters):
    level = Level(rows)
    warehouse, played = Warehouse(level), []
    walls, _, boxes, player = oracle.parse(rows)
    for letter in letters:
        legal = {move[0].lower(): move for move in oracle.successors(walls, boxes, player)}
        if letter not in legal:
            with pytest.raises(MovesError):
                warehouse.move(letter)
            continue
        move, boxes, player = legal[letter]
        played.append(warehouse.move(letter))
        assert (played[-1], warehouse.position) == (move, Position(boxes, player))
    for move in reversed(played):
        warehouse.take_back(move)
    assert warehouse.position == level.start


@given(oracle.small_levels(), st.text("urdlURDL", max_size=12))
def test_a_replay_agrees_with_the_oracle(rows, letters):
    walls, goals, boxes, player = oracle.parse(rows)
    played = ""
    for letter in letters.lower():
        legal = {move[0].lower(): move for move in oracle.successors(walls, boxes, player)}
        if letter not in legal:
            break
        move, boxes, player = legal[letter]
        played += move
    replay = verify(Level(rows), letters)
    assert (replay.solution, replay.position) == (played, Position(boxes, player))
    assert replay.valid == (len(played) == len(letters) and boxes == goals)
