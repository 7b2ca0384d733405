"""Draws the search tree from left to right, as far as it has grown. A node is a box and the goal given."""

from collections.abc import Callable

from rich.style import Style
from rich.text import Text
from textual import events

from engine.sokoban import SearchTrace, StepKind
from engine.sokoban.csp.tree import SearchTree, TreeNode
from tui.widgets.line_list import LineList

LEGEND = "∅ wipe-out ✗ dead end « backjump"
_OPEN = Style(bold=True, underline=True)  # so that it shows without colour
_EDGE = 2  # columns
_END = 5  # columns kept after the deepest node in view, for its mark


class TreeView(LineList, can_focus=False):
    DEFAULT_CSS = """
    TreeView {
        height: 1fr;
        background: $surface;
        scrollbar-background: $surface;

        & > .line-list--cursor { background: $surface; }
    }
    """

    _trace: SearchTrace | None = None

    def __init__(self, seek: Callable[[int], None]) -> None:
        super().__init__()
        self._seek = seek
        self._grown = SearchTree(())
        self._step = self._label_width = 0
        self._open: set[TreeNode] = set()  # the choices in force

    def show(self, trace: SearchTrace | None, step: int) -> None:
        before, self._trace, self._step = self._trace, trace, step
        if trace is None:
            self.reset(0)
            return
        if not before or before.steps is not trace.steps:
            self._grown = SearchTree(trace.steps)
            self._label_width = len(f"{trace.numbers[-1]}{trace.goal_names[-1]}") if trace.numbers else 0
        self._open = set(self._grown.current[step].path())
        self.reset(self._grown.rows(step), self._focus.row)

    @property
    def _focus(self) -> TreeNode:
        """The node that this step is about: on the way back, the one just left."""
        before = self._grown.current[max(self._step - 1, 0)]
        return before if before.undone == self._step else self._grown.current[self._step]

    def line(self, index: int, width: int) -> Text:
        branch = self._grown.branch(index, self._step)
        # A deep tree slides left, by whole levels, to keep the search's place in view.
        pitch = _EDGE + self._label_width
        levels = max((width - 1 - _END) // pitch, 1)
        hidden = max(min(self._focus.depth - levels // 2 - 1, self._grown.depth - levels), 0)
        text = Text.assemble(("…", self.tone("muted")) if hidden else " " if index else "●")
        if len(branch) <= hidden:
            return text
        for node in branch[hidden + 1 : hidden + 2 + width // pitch]:
            if node.row == index:
                text += self._node(node)
            else:
                text.append(("│" if node.sibling_made <= self._step else "").ljust(pitch), self.tone("muted"))
        return text + self._ending(branch[-1])

    def _node(self, node: TreeNode) -> Text:
        assert self._trace and node.parent
        steps = self._trace.steps
        box, goal = steps[node.made].assigned[-1]
        label = f"{self._trace.numbers[box]}{self._trace.goal_names[goal]}"
        more = node.sibling_made <= self._step
        fork = ("┬" if more else "─") if node.row == node.parent.row else ("├" if more else "└")
        jumped = node.undone <= self._step and steps[node.undone].kind is StepKind.BACKJUMP
        tone = self.tone("heading" if jumped else "good" if node in self._open else "muted")
        return Text.assemble(
            (fork, self.tone("muted")),
            (("«" if jumped else "─").ljust(1 + self._label_width - len(label), "─"), tone),
            (label, tone + _OPEN if node in self._open else tone),
        )

    def _ending(self, leaf: TreeNode) -> Text:
        assert self._trace
        trace = self._trace
        if leaf.failed <= self._step:
            step = trace.steps[leaf.failed]
            emptied = step.box if step.kind is StepKind.WIPE_OUT else None
            return Text(" ✗" if emptied is None else f" ∅{trace.numbers[emptied]}", self.tone("bad"))
        if leaf.depth and leaf.depth == len(trace.numbers) and leaf in self._open:
            return Text(" ✓", self.tone("good"))
        return Text("" if self._step else " press → to grow the tree", self.tone("muted"))

    def on_click(self, event: events.Click) -> None:
        """Go to the step at which a row ends."""
        event.prevent_default()
        offset = event.get_content_offset(self)
        if offset is not None and (row := self.scroll_offset.y + offset.y) < self.count:
            leaf = self._grown.leaves[row]
            self._seek(leaf.failed if leaf.failed < len(self._grown.current) else leaf.made)
