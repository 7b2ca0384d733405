from collections import deque

from hypothesis import given, settings

from engine.sokoban import Game, Level, Router, analyze, glance, is_ordinary, losing_push, verify
from tests.engine.sokoban import oracle


def distances(walls, boxes, player):
    found, queue = {player: 0}, deque([player])
    while queue:
        here = queue.popleft()
        for _, after, there in oracle.successors(walls, boxes, here):
            if after == boxes and there not in found:
                found[there] = found[here] + 1
                queue.append(there)
    return found


@settings(max_examples=40)
@given(oracle.small_levels())
def test_walks_and_sends_are_the_shortest_that_exist(rows):
    level, (walls, _, boxes, player) = Level(rows), oracle.parse(rows)
    router, steps = Router(level, level.start), distances(walls, boxes, player)
    assert router.walkable == steps.keys()
    for square in level.floor | {(0, 0), (-3, 99)}:
        walk = router.walk(square)
        assert (walk if walk is None else len(walk)) == steps.get(square)
        if walk:
            assert verify(level, walk).position.player == square
    for box in boxes:
        pushes = oracle.lone_box_pushes(walls | boxes - {box}, box, player)
        assert router.reach(box) == pushes.keys() - {box}
        assert (box in router.pushable) == (len(pushes) > 1)
        for square in level.floor - {box}:
            replays = [verify(level, moves) for moves in router.sends(box, square)]
            assert (replays[0].pushes if replays else None) == pushes.get(square)
            assert all(replay.position.boxes == boxes - {box} | {square} for replay in replays)


@settings(max_examples=40)
@given(oracle.small_levels())
def test_a_push_called_losing_does_lose(rows):
    level, (walls, goals, _, _) = Level(rows), oracle.parse(rows)
    router = Router(level, level.start)
    for box in router.pushable:
        for square in sorted(router.reach(box))[:3]:
            moves = next(router.sends(box, square))
            end = verify(level, moves).position
            if losing_push(level, level.start, moves):
                assert goals not in (boxes for boxes, _ in oracle.costs(walls, end.boxes, end.player))
            else:
                assert not analyze(level, position=end).deadlocks


def test_a_glance_at_a_large_level_gives_the_marks_alone():
    level = Level(["#" * 200, "#@ $" + " " * 195 + "#", *["# $." + " " * 195 + "#"] * 30, "#" * 198 + ".#"])
    assert not is_ordinary(level)
    assert glance(level).lower_bound is None
    assert (1, 3) in glance(level).dead_squares


@settings(max_examples=40)
@given(oracle.small_levels())
def test_a_game_knows_its_position_after_any_undo(rows):
    game = Game(Level(rows))
    seen = [game.position]
    for letter in "rrddlluurdlurdrl":
        expected, pushes = game.would_push(letter), game.pushes_made
        if game.move(letter):
            seen.append(game.position)
        assert expected == (game.pushes_made > pushes)
    assert game.position == verify(game.level, game.moves).position
    for made in [*range(len(seen) - 1, -1, -2), len(seen) - 1]:
        game.seek(made)
        assert game.position == seen[made]
