from dataclasses import fields
from itertools import permutations

from hypothesis import given, settings, strategies as st

from engine.sokoban import Techniques
from engine.sokoban.csp.all_different import supported
from engine.sokoban.csp.backtracking import Backtracking
from engine.sokoban.csp.tally import Tally

NAMES = [field.name for field in fields(Techniques)]
problems = st.integers(1, 6).flatmap(
    lambda n: st.lists(st.lists(st.integers(0, n - 1), unique=True, min_size=1), min_size=n, max_size=n)
)


def every_assignment(choices):
    orders = permutations(range(len(choices)))
    return [order for order in orders if all(goal in choices[box] for box, goal in enumerate(order))]


def search(choices, *switched_on):
    tally = Tally(10**6, lambda: False)
    found = Backtracking(choices, Techniques(**{name: name in switched_on for name in NAMES}), tally).run()
    return found and tuple(found[box] for box in range(len(choices))), tally.counts


@settings(max_examples=400)
@given(problems, st.sets(st.sampled_from(NAMES)))
def test_every_mix_of_techniques_agrees_with_brute_force(choices, switched_on):
    assert search(choices, *switched_on)[0] in (every_assignment(choices) or [None])


@settings(max_examples=200)
@given(problems)
def test_the_matching_filter_keeps_exactly_the_goals_of_some_assignment(choices):
    orders = every_assignment(choices)
    expected = {
        box: sum(1 << goal for goal in {order[box] for order in orders}) for box in range(len(choices))
    }
    domains = {box: sum(1 << goal for goal in goals) for box, goals in enumerate(choices)}
    assert supported(domains) == (expected if orders else None)


def test_each_technique_saves_work():
    choices = [[0, 1, 2, 3], [1, 2, 3, 4], [2, 3, 4, 1], [3, 4, 1, 2], [0, 5], [0, 5]]
    plain = search(choices)[1].assignments
    assert all(search(choices, name)[1].assignments < plain for name in NAMES)
    assert search(choices, "backjumping")[1].backjumps > 0
    assert search(choices, "ac3")[1].assignments < search(choices, "forward_checking")[1].assignments


def test_the_matching_filter_refutes_without_search():
    found, counts = search([list(range(11))] * 12, "all_different")
    assert (found, counts.assignments) == (None, 0)
