"""The tree of a recorded search: a node for each assignment, laid out with a row for each leaf."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from sys import maxsize as NEVER

from engine.sokoban.csp.tracer import SearchStep, StepKind


@dataclass(eq=False, repr=False)
class TreeNode:
    """Its times are indexes of steps, so one tree serves for every step."""

    parent: "TreeNode | None" = None
    depth: int = 0
    row: int = 0  # a first child is on its parent's
    made: int = 0
    sibling_made: int = NEVER  # the next one
    failed: int = NEVER
    undone: int = NEVER  # by a backtrack or a backjump

    def path(self) -> Iterator["TreeNode"]:
        """From here up to the root."""
        node: TreeNode | None = self
        while node:
            yield node
            node = node.parent


class SearchTree:
    def __init__(self, steps: Sequence[SearchStep]) -> None:
        node = TreeNode()
        self.current: list[TreeNode] = []  # where the search stands after each step
        self.leaves = [node]  # of each row
        self._row_starts = [0]
        last_child: dict[TreeNode, TreeNode] = {}
        for index, step in enumerate(steps):
            if step.kind is StepKind.ASSIGN:
                child = TreeNode(node, node.depth + 1, node.row, index)
                if elder := last_child.get(node):
                    elder.sibling_made, child.row = index, len(self.leaves)
                    self.leaves.append(child)
                    self._row_starts.append(index)
                last_child[node] = self.leaves[child.row] = child
                node = child
            elif step.kind in (StepKind.WIPE_OUT, StepKind.DEAD_END):
                node.failed = index
            elif step.kind in (StepKind.BACKTRACK, StepKind.BACKJUMP):
                assert node.parent
                node.undone, node = index, node.parent
            self.current.append(node)
        self.depth = max(leaf.depth for leaf in self.leaves)

    def rows(self, step: int) -> int:
        """How many it has grown by then."""
        return bisect_right(self._row_starts, step)

    def branch(self, row: int, step: int) -> list[TreeNode]:
        """From the root to the end of a row, as far as that has grown by then."""
        return [node for node in self.leaves[row].path() if node.made <= step][::-1]
