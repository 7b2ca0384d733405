import random

import pytest

from engine.sokoban import Game, Hints, Level, MovesError, Position, solve
from tests.engine.sokoban import oracle


def test_hints_lead_to_a_win_however_the_player_walks_between_them():
    dice, followed = random.Random(1), 0
    for _ in range(40):
        level = Level(rows := oracle.random_rows(dice))
        if level.problems or not (solution := solve(level).solution):
            continue
        hints, game, left = Hints(level), Game(level), []
        hints.learn(solution)
        while not game.won:
            for _ in range(dice.randrange(6)):
                legal = oracle.successors(level.walls, game.position.boxes, game.position.player)
                game.play(dice.choice([letter for letter, *_ in legal if letter.islower()] or [""]))
            hint, before = hints.at(game.position), game.position.boxes
            assert oracle.solves(rows, game.moves + hint.solution)
            game.play(hint.moves)
            assert game.position.boxes == before - {hint.push.box} | {hint.push.target}
            left.append(hint.pushes_left)
        assert left == sorted(set(left), reverse=True)
        followed += len(left)
    assert followed > 20


def test_a_detour_in_a_known_solution_is_cut_out():
    level = Level(("########", "#      #", "# @$  .#", "########"))
    hints = Hints(level)
    hints.learn("RurrdLulldRRR")
    assert hints.at(level.start).solution == "RRR"


def test_the_same_boxes_from_their_other_side_get_no_hint():
    level = Level(("#######", "#@$  .#", "#######"))
    hints = Hints(level)
    hints.learn("RRR")
    assert hints.at(Position(level.start.boxes, (1, 3))) is None
    with pytest.raises(MovesError, match="not a solution"):
        hints.learn("R")
