from collections import deque
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

from engine.sokoban import (
    Collection,
    Draft,
    Game,
    Level,
    LevelError,
    Snapshot,
    load_collection,
    read_collection,
    write_collection,
)
from engine.sokoban.design.pulling import accept_start, begin_pulling
from engine.sokoban.library.records.reverse_games import ReverseGames
from engine.sokoban.library.records.table import Records
from engine.sokoban.library.transfer.export import export_library
from engine.sokoban.reverse import routing
from engine.sokoban.reverse.game import ReverseGame
from engine.sokoban.reverse.meeting import meet
from engine.sokoban.reverse.notation import as_snapshot, resume
from engine.store import Store
from tests.engine.sokoban import oracle

RANDOMS = st.randoms(use_true_random=True)
CORRIDOR = Level(("########", "#@$   .#", "########"))
FEW = settings(max_examples=20)


def small_level(random, side=3):
    while True:
        level = Level(oracle.random_rows(random, side=side, most_boxes=2))
        if level.floor - level.goals and level.goals != level.start.boxes:
            return level


def pull_at_random(game, random, moves=25):
    game.jump(random.choice(sorted(game.level.floor)))
    for way in random.choices("lurd", k=moves):
        game.move(way.upper() if game.can_pull(way) and random.random() < 0.8 else way)
    return game


def walkable(walls, boxes, player):
    found = [player]
    for square in found:
        found += {to for letter, _, to in oracle.successors(walls, boxes, square) if letter.islower()} - {
            *found
        }
    return found


def lone_box_pulls(walls, box, players):
    queue, seen, fewest = deque((0, box, player) for player in players), set(), {}
    while queue:
        pulls, box, (row, column) = state = queue.popleft()
        if state[1:] not in seen:
            seen.add(state[1:])
            fewest.setdefault(box, pulls)
            for down, across in oracle.STEPS.values():
                if (ahead := (row + down, column + across)) not in walls and ahead != box:
                    queue.appendleft((pulls, box, ahead))
                    if (row - down, column - across) == box:
                        queue.append((pulls + 1, (row, column), ahead))
    return fewest


def every_game(level):
    """One for each position that can be reached, fewest pulls first."""
    queue, seen = deque((square, "") for square in sorted(level.floor - level.goals)), set()
    while queue:
        square, letters = queue.popleft()
        game = ReverseGame(level)
        if (
            game.jump(square)
            and all(map(game.move, letters))
            and (game.position, letters.lower() == letters) not in seen
        ):
            seen.add((game.position, letters.lower() == letters))
            yield game
            queue.extendleft((square, letters + way) for way in "lurd")
            queue.extend((square, letters + way) for way in "LURD")


@FEW
@given(RANDOMS)
def test_the_start_is_reached_with_the_oracles_fewest_pushes_or_never(random):
    level = small_level(random)
    meeting = next(filter(None, map(meet, every_game(level))), None)
    assert (meeting and meeting.pushes) == oracle.fewest(level.rows)
    assert not meeting or oracle.solves(level.rows, meeting.solution)


@settings(max_examples=60)
@given(RANDOMS)
def test_games_meet_exactly_where_a_walk_joins_two_of_their_positions(random):
    level = small_level(random)
    forward, reverse = Game(level), pull_at_random(ReverseGame(level), random)
    pushed = [(0, forward.position)]
    for way in random.choices("lurd", k=20):
        if forward.move(way) and forward.won:
            forward.seek(forward.moves_made - 1)
            break
        pushed.append((forward.pushes_made, forward.position))
    meeting, totals = meet(reverse, forward), []
    for made in range(reverse.steps_made, 0, -1):
        reverse.seek(made)
        totals += [
            pushes + reverse.pulls_made
            for pushes, there in pushed
            if reverse.pulls_made and there.boxes == reverse.position.boxes
            if reverse.player in walkable(level.walls, there.boxes, there.player)
        ]
    assert (meeting and meeting.pushes) == min(totals, default=None)
    assert not meeting or oracle.solves(level.rows, meeting.solution)


def test_a_meeting_takes_its_credit_from_the_forward_moves_that_it_uses():
    forward, reverse = Game(CORRIDOR), resume(CORRIDOR, Snapshot("[rrrr]LL"))[0]
    forward.play("R")
    assert meet(reverse, forward) is None
    forward.play("R", by_solver=True)
    forward.seek(0)
    meeting = meet(reverse, forward)
    assert (meeting.solution, meeting.forward_pushes, meeting.helped) == ("RRRR", 2, True)
    reverse.move("L")
    assert not meet(reverse, forward).helped
    forward.play("RRRR")
    assert meet(reverse, forward) is None
    forward.seek(0)
    assert meet(reverse, forward) is None


@FEW
@given(RANDOMS)
def test_a_game_comes_back_from_a_file_with_its_redo(random):
    level = small_level(random, side=5)
    game = pull_at_random(ReverseGame(level), random)
    game.seek(random.randint(0, game.steps_made))
    text = write_collection(Collection((Level(level.rows, snapshots=(as_snapshot(game, "Snapshot"),)),)))
    again, problem = resume(level, read_collection(text).level(1).snapshots[0])
    assert (again.history, again.position, again.steps_made, problem) == (
        game.history,
        game.position,
        game.steps_made,
        None,
    )
    game.seek(0)
    assert (game.position.boxes, game.pulls_made, game.moves_made) == (level.goals, 0, 0)


def test_other_programs_snapshots_resume():
    levels = load_collection(Path(__file__).with_name("reverse.sok")).levels
    games = [resume(level, level.snapshots[0]) for level in levels]
    assert [(game.pulls_made, problem) for game, problem in games] == [(2, None), (1, None)]
    assert (meet(games[0][0]).solution, meet(games[1][0])) == ("rRR", None)


@pytest.mark.parametrize(
    ("moves", "pulls", "problem"),
    [
        ("[4r]L[ll]", 1, None),
        ("[urrrrd]L", 1, None),
        ("[rrrr]LlL", 1, "move 7 (L) can pull no box from (1,3)"),
        ("[rrrr]Lr", 1, "move 6 (r) is blocked at (1,5)"),
        ("[rrrr]L[rr]", 1, "move 7 jumps after a pull, and no walk leads to (1,6)"),
        ("[u]", 0, "move 1 jumps off the floor, to (0,1)"),
        ("[rr", 0, "move 2 leaves a jump open"),
        ("[]r{", 0, "move 2 is '{', which is no move"),
    ],
)
def test_a_snapshot_resumes_as_far_as_it_is_legal(moves, pulls, problem):
    game, found = resume(CORRIDOR, Snapshot.from_text(moves))
    assert (game.pulls_made, found) == (pulls, problem)


@FEW
@given(RANDOMS)
def test_a_box_is_sent_by_the_fewest_pulls_to_wherever_it_can_go(random):
    level = small_level(random, side=4)
    game = pull_at_random(ReverseGame(level), random, moves=8)
    box, before, made, pulls = min(game.position.boxes), game.position, game.steps_made, game.pulls_made
    if box not in level.floor:
        return
    walls = level.walls | before.boxes - {box}
    fewest = lone_box_pulls(walls, box, [game.player] if pulls else level.floor - before.boxes)
    assert routing.reach(game, box) == fewest.keys() - {box}
    for target in level.floor - before.boxes:
        assert routing.send(game, box, target) == (target in fewest)
        assert game.pulls_made - pulls == fewest.get(target, 0)
        assert game.position.boxes == before.boxes - {box} | {target if target in fewest else box}
        game.seek(made)
    pushed_to = {
        square
        for start in level.start.boxes
        for square in oracle.lone_box_pushes(level.walls, start, level.start.player)
    }
    assert not routing.dead_squares(level) & pushed_to


def test_squares_that_no_box_of_the_start_can_reach_are_dead():
    assert routing.dead_squares(Level(("#####", "#.  #", "#@$ #", "#####"))) == {(1, 1), (1, 2), (1, 3)}


@FEW
@given(RANDOMS)
def test_a_pulled_start_is_solvable_and_is_one_change_to_undo(random):
    draft = Draft(Level(("$", *(f"  {row}" for row in small_level(random, side=4).rows))))
    drawn = draft.level
    if not drawn.goals & drawn.floor:
        return
    game = pull_at_random(begin_pulling(drawn), random)
    if game.position.boxes == drawn.goals:
        with pytest.raises(LevelError, match="still on a goal"):
            accept_start(draft, game)
        return
    solution = accept_start(draft, game).solution
    assert oracle.solves(draft.level.rows, solution)
    assert not draft.level.problems
    assert draft.undo()
    assert draft.level == drawn


@pytest.mark.parametrize(
    ("board", "error"),
    [
        ("#####/# @ #/#####", "no goal"),
        ("#####/# .  /#####", "enclose no goal"),
        ("#####/#@.  /#####", "wall is open"),
        ("####/#+.#/####", "no square to stand on"),
    ],
)
def test_a_drawing_that_cannot_be_pulled_says_why(board, error):
    with pytest.raises(LevelError, match=error):
        begin_pulling(Level(tuple(board.split("/"))))


def test_the_unfinished_game_is_kept_once_exported_and_set_aside(tmp_path):
    store = Store()
    games, game = ReverseGames(store), resume(CORRIDOR, Snapshot("[rrrr]LLl"))[0]
    games.keep(game)
    game.seek_pull(-1)
    games.keep(game)
    assert as_snapshot(games.unfinished(CORRIDOR)).text == "[rrrr]L*Ll"
    export_library(store, tmp_path / "mine.sok")
    assert [one.text for one in load_collection(tmp_path / "mine.sok").level(1).snapshots] == ["[rrrr]L*Ll"]
    assert not games.set_aside(CORRIDOR, Snapshot("[rrrr]LLlr"))
    assert games.set_aside(CORRIDOR, Snapshot("[rrrr]Ll"))
    games.forget(CORRIDOR)
    assert games.unfinished(CORRIDOR) is None
    assert [one.snapshot.title for one in Records(store).of(CORRIDOR)] == ["Reverse, set aside at 1/1"]
