from collections import Counter
from dataclasses import fields
from itertools import pairwise, product
from string import ascii_uppercase

import pytest
from hypothesis import given, strategies as st

from engine.errors import PuzzleError
from engine.jobs import Limits
from engine.sokoban import (
    Level,
    Model,
    SearchTracer,
    StepKind,
    Techniques,
    analyze,
    goal_names,
    load_collection,
    solve,
)

NAMES = [field.name for field in fields(Techniques)]
BROKEN, _, TEMPTING, OUT_OF_ORDER = load_collection("article").levels
LEVELS = [
    TEMPTING,
    OUT_OF_ORDER,
    *load_collection("microban").levels[:12],
    *load_collection("deadlocks").levels,
]


def only(*names):
    return Techniques(**{name: name in names for name in NAMES})


@given(st.sampled_from(LEVELS), st.sampled_from(Model), st.sets(st.sampled_from(NAMES)))
def test_the_steps_add_up_to_the_analysis(level, model, names):
    trace = SearchTracer(level, model=model, techniques=only(*names)).run()
    analysis = analyze(level, model=model, techniques=only(*names))
    kinds, counts = Counter(step.kind for step in trace.steps), analysis.counts
    assert kinds[StepKind.ASSIGN] == counts.assignments
    assert (kinds[StepKind.BACKTRACK], kinds[StepKind.BACKJUMP]) == (counts.backtracks, counts.backjumps)
    assert sum(len(step.goals) for step in trace.steps if step.kind is StepKind.PRUNE) == counts.prunings
    assert (len(trace.steps[-1].assigned) == len(trace.goals)) == (analysis.assignment is not None)
    for techniques, effort in trace.efforts.items():
        assert effort.counts == analyze(level, model=model, techniques=techniques).counts
    earlier = []
    for before, step in pairwise(trace.steps):
        if step.kind is StepKind.ASSIGN:
            assert step.goals[0] in before.domains[step.box]
            earlier.append((before.domains, before.squares, before.assigned))
        elif step.kind in (StepKind.BACKTRACK, StepKind.BACKJUMP):
            assert (step.domains, step.squares, step.assigned) == earlier.pop()
        elif step.kind is StepKind.WIPE_OUT:
            assert step.domains[step.box] == ()


@pytest.mark.parametrize(
    ("level", "model", "techniques"),
    [
        (TEMPTING, "sound", only("forward_checking", "backjumping")),
        (OUT_OF_ORDER, "ordered", Techniques(all_different=False)),
    ],
)
def test_the_study_levels_wipe_out_and_backjump_and_can_be_won(level, model, techniques):
    steps = SearchTracer(level, model=model, techniques=techniques).run().steps
    assert {StepKind.WIPE_OUT, StepKind.BACKJUMP} <= {step.kind for step in steps}
    assert solve(level).solution


def test_a_recording_is_bounded_but_its_counts_are_whole():
    trace = SearchTracer(TEMPTING, techniques=only(), limits=Limits(work=20)).run()
    assert len(trace.steps) == 21
    assert "undecided" in trace.steps[-1].text
    assert trace.efforts[only()].counts == analyze(TEMPTING, techniques=only()).counts


def test_what_cannot_be_searched_is_refused():
    with pytest.raises(PuzzleError, match="no player"):
        SearchTracer(BROKEN)
    with pytest.raises(PuzzleError, match="up to 255 boxes"):
        SearchTracer(Level(("#" * 259, "#@" + "*" * 256 + "#", "#" * 259)))


def events(trace):
    return {step.kind for step in trace.steps} & {StepKind.PRUNE, StepKind.WIPE_OUT, StepKind.BACKJUMP}


@pytest.mark.parametrize("level", LEVELS[:8], ids=lambda level: level.title)
def test_no_settings_show_more_kinds_of_event_than_the_lively_ones(level):
    lively = SearchTracer(level, lively=True).run()
    assert lively.steps == SearchTracer(level, model=lively.model, techniques=lively.techniques).run().steps
    for model, *switches in product((Model.SOUND, Model.ORDERED), *[(True, False)] * len(NAMES)):
        techniques = Techniques(**dict(zip(NAMES, switches, strict=True)))
        tracer = SearchTracer(level, model=model, techniques=techniques)
        assert len(events(tracer.run())) <= len(events(lively))


def test_chosen_settings_are_kept_if_something_happens_under_them():
    assert SearchTracer(TEMPTING, techniques=only("ac3"), lively=True).run().techniques == only("ac3")
    assert SearchTracer(TEMPTING, model="ordered", lively=True).run().model is Model.ORDERED


def test_goals_are_named_in_reading_order_past_z():
    level = Level(("#" * 31, "#@" + "*" * 28 + "#", "#" * 31))
    assert list(goal_names(level).items()) == [
        ((1, column), name) for column, name in enumerate([*ascii_uppercase, "a", "b"], 2)
    ]


def test_a_walled_off_goal_keeps_its_letter():
    level = Level(("#######", "#*#@$.#", "#######"))
    assert goal_names(level) == {(1, 1): "A", (1, 5): "B"}
    assert SearchTracer(level).run().goal_names == ("B",)
