from hypothesis import given, strategies as st

from engine.sokoban import Model, SearchTracer, StepKind
from engine.sokoban.csp.tree import SearchTree
from tests.engine.sokoban.csp.test_tracer import LEVELS, NAMES, only


@given(st.sampled_from(LEVELS), st.sampled_from(Model), st.sets(st.sampled_from(NAMES)))
def test_at_every_step_the_rows_are_the_branches_tried_so_far(level, model, names):
    steps = SearchTracer(level, model=model, techniques=only(*names)).run().steps[:150]
    tree, branches = SearchTree(steps), [()]

    def choices(nodes):
        return tuple(steps[node.made].assigned[-1] for node in nodes if node.parent)

    for index, step in enumerate(steps):
        if step.kind is StepKind.ASSIGN:
            if step.assigned[:-1] == branches[-1]:
                branches.pop()
            branches.append(step.assigned)
        assert [choices(tree.branch(row, index)) for row in range(tree.rows(index))] == branches
        assert choices(tree.current[index].path())[::-1] == step.assigned
