from contextlib import closing
from functools import partial
from random import Random

import pytest

from engine.jobs import Limits
from engine.sokoban import Level, load_collection, solve
from engine.sokoban.kernels.core.memory import Memory
from engine.sokoban.search.fess.searches import Steady
from engine.sokoban.search.fess.settings import FessSettings
from engine.sokoban.search.fess.space import FeatureSpace
from engine.sokoban.search.living_sets import LivingSets
from tests.engine.sokoban import oracle
from tests.engine.sokoban.search.alone import needs_a_search, scheduler_for, team_for


def pruning(team):
    """The thread's table, which keeps to the living sets."""
    space, sets = team.shared(FeatureSpace), team.shared(LivingSets)
    list(space.preparation)
    list(sets.learn(Memory(1 << 28)))
    space.table.keep_to(*sets.by_direction)
    return space


@pytest.mark.parametrize("pulling", [False, True])
def test_a_search_that_keeps_to_them_still_tells_solvable_from_unsolvable(pulling):
    random, statuses = Random(3), []
    while len(statuses) < 120:
        level = Level(oracle.crowded_room(random))
        if needs_a_search(level) and (team := team_for(level)).shared(LivingSets).cost:
            with closing(scheduler_for(partial(Steady, settings=FessSettings(pulling=pulling)), team)) as run:
                pruning(team)
                answer = next(filter(None, iter(run.advance, 0)))
            assert (
                oracle.solves(level.rows, answer.solution)
                if answer.solution
                else oracle.fewest(level.rows) is None
            )
            statuses.append(answer.status)
    assert statuses.count("solved") > 10 and statuses.count("unsolvable") > 10


@pytest.mark.parametrize("pulling", [False, True])
def test_no_push_of_a_solution_is_refused(pulling):
    tried = 0
    for level in load_collection("microban").levels:
        if not 0 < (team := team_for(level)).shared(LivingSets).cost < 20_000:
            continue
        puzzle, pushes = team.puzzle, []
        player = puzzle.player
        for letter in solve(level, optimal="pushes", limits=Limits(threads=1)).solution:
            player += (step := puzzle.grid.steps["urdl".index(letter.lower())])
            pushes += [(player, player + step)] * letter.isupper()
        team.shared(FeatureSpace).join(1 << 26)
        space, line = pruning(team), [push[::-1] for push in pushes[::-1]] if pulling else pushes
        space.table.follow(space.ends[pulling].detector, line, 100)
        assert space.table.met, level.title
        tried += 1
    assert tried >= 8


def test_without_the_memory_nothing_is_learned_and_none_is_kept():
    sets, memory = team_for(load_collection("microban").level(153)).shared(LivingSets), Memory(1 << 20)
    list(sets.learn(memory))
    assert (sets.cost > 0, sets.by_direction, memory.limit) == (True, [], 1 << 20)
