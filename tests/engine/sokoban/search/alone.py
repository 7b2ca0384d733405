"""Runs one search by itself."""

from contextlib import closing

from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.jobs.scheduler import Entry, Scheduler
from engine.sokoban.search.team import Team


def _goal_room():
    """A store of boxes, and one door to their goals."""
    store = [" " * 41, *(" " + " $ " * 13 + " " if row % 2 else " " * 41 for row in range(1, 22))]
    room = ["." * 13 if 1 <= row <= 10 else " " * 13 for row in range(22)]
    rows = [
        f"#{left}{' ' if row == 20 else '#'}{right}#"
        for row, (left, right) in enumerate(zip(store, room, strict=True))
    ]
    rows[0] = "#@" + rows[0][2:-14] + "." * 13 + "#"
    return ("#" * 57, *rows[:-1], rows[-1], "#" + " " * 41 + "#" * 15, "#" * 57)


GOAL_ROOM = _goal_room()


def team_for(level, seed=0, **options):
    return Team(Puzzle(level, level.start), seed, **options)


def needs_a_search(level):
    return not level.problems and level.start.boxes != level.goals and not Puzzle(level, level.start).shut_off


def scheduler_for(search, team, memory_bytes=1 << 26):
    return Scheduler([Entry("alone", search, work=1, memory=1)], team, memory_bytes)


def answer_of(search, team, slices=10**9, memory_bytes=1 << 26):
    """None if it takes more slices."""
    with closing(scheduler_for(search, team, memory_bytes)) as scheduler:
        return next(filter(None, (scheduler.advance() for _ in range(slices))), None)
