import pytest
from hypothesis import given, settings, strategies as st

from engine.sokoban import Game, Level, MovesError, Position
from engine.sokoban.play.moves import (
    a_walk_apart,
    moves_through_push,
    play_pasted,
    push_boundary,
    switch_to,
    undone_to,
    with_new_start,
)
from tests.engine.sokoban import oracle

ROOM = Level(("########", "#      #", "#@$  . #", "#      #", "########"))
CORRIDOR = Level(("#######", "#@ $ .#", "#######"))
quick = settings(max_examples=40, derandomize=True, deadline=None)


def game_after(moves, level=ROOM):
    game = Game(level)
    game.play(moves)
    return game


def replayed(rows, boxes, player, moves):
    """The oracle's boxes and player after the moves. An illegal one raises KeyError."""
    for letter in moves:
        legal = {made: after for made, *after in oracle.successors(oracle.find(rows, "#"), boxes, player)}
        boxes, player = legal[letter]
    return boxes, player


def wander(rows, random, count, allowed=str.isalpha):
    walls, _, boxes, player = oracle.parse(rows)
    moves = ""
    for _ in range(count):
        if legal := [move for move in oracle.successors(walls, boxes, player) if allowed(move[0])]:
            letter, boxes, player = random.choice(legal)
            moves += letter
    return moves, Position(boxes, player)


@quick
@given(oracle.small_levels(), st.randoms(use_true_random=True))
def test_moves_with_a_new_start_end_in_the_same_position(rows, random):
    level = Level(tuple(rows))
    moves, end = wander(rows, random, 20)
    _, walked = wander(rows, random, 8, str.islower)
    assert a_walk_apart(level, level.start, walked)
    rewritten = with_new_start(level, moves, level.start.player, walked)
    assert replayed(rows, walked.boxes, walked.player, rewritten) == (end.boxes, end.player)


def test_no_walk_leads_past_a_box_or_moves_one():
    beyond = Position(CORRIDOR.start.boxes, (1, 4))
    assert not a_walk_apart(CORRIDOR, CORRIDOR.start, beyond)
    assert not a_walk_apart(ROOM, ROOM.start, game_after("R").position)
    with pytest.raises(MovesError, match="cannot walk"):
        with_new_start(CORRIDOR, "rRR", (1, 1), beyond)


def test_push_boundaries_are_where_a_game_stops_when_it_seeks_a_push():
    game = game_after("udRudRRud")
    for made in range(len(game.history) + 1):
        for direction in (-1, 1):
            game.seek(made)
            game.seek_push(direction)
            assert push_boundary(game.history, made, direction) == game.moves_made


def test_undoing_a_copy_leaves_the_game_alone():
    game = game_after("udRudRu")
    assert [undone_to(game, pushes).moves for pushes in range(3)] == ["ud", "udRud", "udRudRu"]
    assert [moves_through_push(game, pushes) for pushes in range(3)] == ["", "udR", "udRudR"]
    assert game.moves == "udRudRu"


@pytest.mark.parametrize(("moves", "helped_from"), [("udRRR", 3), ("ud", None), ("RRR", 0)])
def test_the_moves_shared_with_a_replay_stay_the_players(moves, helped_from):
    game = game_after("udRud")
    switch_to(game, moves, by_solver=True)
    assert (game.moves, game.helped_from) == (moves, helped_from)


@pytest.mark.parametrize(("text", "moves"), [("Solution (best):\r\n3R\r\n", "RRR"), ("ud", "Rud")])
def test_a_pasted_solution_counts_from_the_start_and_other_moves_go_on(text, moves):
    game = game_after("R")
    play_pasted(game, text)
    assert game.moves == moves
