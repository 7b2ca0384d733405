import threading
from dataclasses import replace
from functools import partial
from random import Random

import pytest
from hypothesis import given, settings, strategies as st

from engine.errors import LimitError
from engine.jobs import Limits
from engine.sokoban import Level, Position, Solver, load_collection, solve, verify
from engine.sokoban.search.auto import AUTO, Kind, kind_of
from engine.sokoban.search.fess.counting import Counting
from engine.sokoban.search.fess.searches import Beams, Steady
from engine.sokoban.search.fess.settings import FORWARD_PACKING, draw_beam_settings, draw_hasty_settings
from engine.sokoban.search.fess.space import FeatureSpace
from tests.engine.sokoban import oracle
from tests.engine.sokoban.search.alone import answer_of, needs_a_search, scheduler_for, team_for

ONE_THREAD = Limits(threads=1, work=2_000_000)
HARD = load_collection("sasquatch7").level(40)


def field(side, boxes):
    """An open square level, with each box one push from a goal."""
    rows = [["#" if {r, c} & {0, side - 1} else " " for c in range(side)] for r in range(side)]
    for r, c in [(r, c) for r in range(2, side - 2, 2) for c in range(2, side - 3, 4)][:boxes]:
        rows[r][c : c + 2] = "$."
    rows[1][1] = "@"
    return Level(tuple(map("".join, rows)))


@settings(max_examples=300)
@given(oracle.small_levels())
def test_it_solves_just_the_solvable_levels(rows):
    result = solve(Level(rows), limits=ONE_THREAD)
    assert result.status == ("unsolvable" if oracle.fewest(rows) is None else "solved")
    assert result.solution is None or oracle.solves(rows, result.solution)


def any_settings(random):
    drawn = draw_hasty_settings(random, 0) if random.random() < 0.6 else draw_beam_settings(random)
    return replace(drawn, most_boxes=0, pulling=random.random() < 0.5)


@settings(max_examples=250)
@given(oracle.small_levels(), st.integers(0, 999))
def test_any_settings_from_either_end_tells_solvable_from_unsolvable(rows, seed):
    if needs_a_search(level := Level(rows)):
        answer = answer_of(partial(Steady, settings=any_settings(Random(seed))), team_for(level, seed))
        assert oracle.solves(rows, answer.solution) if answer.solution else oracle.fewest(rows) is None


@pytest.mark.parametrize("one_box", [True, False])
def test_searches_that_leave_out_moves_find_only_true_solutions_and_prove_nothing(one_box):
    random, solved, unsolvable = Random(7), 0, 0
    for seed in range(200):
        if needs_a_search(level := Level(oracle.random_rows(random))):
            search = (
                partial(Steady, settings=replace(any_settings(random), most_boxes=1)) if one_box else Beams
            )
            answer = answer_of(search, team_for(level, seed), slices=30)
            assert answer is None or oracle.solves(level.rows, answer.solution)
            solved, unsolvable = solved + bool(answer), unsolvable + (oracle.fewest(level.rows) is None)
    assert solved >= 15 and unsolvable >= 5


def test_counting_solves_just_the_solvable_levels_and_proves_nothing():
    random, solved = Random(11), 0
    for seed in range(150):
        if needs_a_search(level := Level(oracle.random_rows(random))):
            answer = answer_of(Counting, team_for(level, seed), slices=12)
            assert oracle.solves(level.rows, answer.solution) if answer else oracle.fewest(level.rows) is None
            solved += bool(answer)
    assert solved >= 15


def test_counting_with_too_little_memory_leaves_the_others_running():
    assert answer_of(Counting, team_for(HARD), slices=50, memory_bytes=6 << 20) is None


@pytest.mark.parametrize("search", [Beams, Counting])
def test_searches_that_end_at_once_can_follow_each_other_for_ever(search):
    assert answer_of(search, team_for(Level(("########", "#@ $$..#", "########"))), slices=2000) is None


def test_the_kinds_of_level():
    hall = ["#" * 14, *["# $       .  #", "#            #"] * 18, "#@           #", "#" * 14]
    levels = [field(12, 4), field(30, 40), Level(tuple(hall))]
    assert [kind_of(team_for(level)) for level in levels] == [Kind.GENERAL, Kind.CROWDED, Kind.TRANSPORT]


def test_a_result_says_which_search_finished_and_what_each_spent():
    level, names = load_collection("sasquatch").level(10), ["forward-policy", "parts"]
    result = Solver(level, searches=names, limits=Limits(threads=2)).run()
    assert [each.name for each in result.searches] == names
    assert sum(each.nodes for each in result.searches) == result.nodes
    assert next(each.work for each in result.searches if each.name == result.finished_by) > 0


@pytest.mark.parametrize(("names", "cause"), [(["astar"], f"choose from {AUTO[0].name}"), ([], "no search")])
def test_searches_are_chosen_by_their_names(names, cause):
    with pytest.raises(LimitError, match=cause):
        Solver(HARD, searches=names)


@pytest.mark.parametrize("threads", [1, 3])
def test_real_levels(threads):
    for level in [*load_collection("microban").levels[100:140:2], load_collection("article").level(2)]:
        assert oracle.solves(level.rows, solve(level, limits=Limits(threads=threads)).solution), level.title


def test_it_goes_on_from_a_position():
    level = Level(("#######", "#@$  .#", "#######"))
    assert solve(level, position=Position(frozenset({(1, 4)}), (1, 1))).solution == "rrR"


def test_a_run_with_a_work_limit_repeats_exactly():
    solvers = [Solver(HARD, limits=Limits(threads=1, work=3000, seed=4)) for _ in range(2)]
    first, second = ((solver.run().status, solver.progress.nodes, solver.progress.best) for solver in solvers)
    assert first == second
    assert first[0] == "timeout"


def test_giving_up_is_never_called_unsolvable():
    assert solve(HARD, limits=Limits(threads=1, memory_mb=2)).status == "memory"
    solver = Solver(HARD, limits=Limits(threads=2))
    threading.Timer(0.1, solver.stop).start()
    assert solver.run().status == "stopped"


def test_a_large_level_is_solved_but_not_exactly_and_a_huge_one_is_refused():
    large = field(200, 2000)
    solver = Solver(large, shorten=False, limits=Limits(threads=1, memory_mb=400))
    assert verify(large, solver.run().solution).valid
    assert solver.progress.memory_bytes < 400 << 20
    for level, optimal, cause in [
        (field(64, 256), "pushes", "255 movable boxes"),
        (field(100, 1), "moves", "100x100"),
        (field(330, 12_001), None, "12,000 movable boxes"),
    ]:
        result = solve(level, optimal=optimal)
        assert (result.status, cause in result.problem) == ("invalid", True)


def test_a_retired_search_proves_nothing():
    scheduler = scheduler_for(partial(Steady, settings=FORWARD_PACKING), team := team_for(HARD))
    while not scheduler.nodes > 100:
        scheduler.advance()
    (search,) = team.shared(FeatureSpace).ends[False].searches.values()
    search.retire()
    assert not search.exhausted


def test_with_no_seed_the_answer_repeats():
    level = load_collection("sasquatch2").level(32)
    results = [solve(level, limits=Limits(threads=1, seed=seed)) for seed in (None, None, 0)]
    assert len({(result.nodes, result.solution) for result in results}) == 1
