"""Each box's domain at one step of the search."""

from rich.text import Text

from engine.sokoban import SearchStep, SearchTrace, StepKind
from tui.widgets.line_list import LineList


class DomainList(LineList, can_focus=False):
    DEFAULT_CSS = "DomainList { height: 1fr; }"

    _trace: SearchTrace
    _step: SearchStep

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.border_title = "Domains"
        self.border_subtitle = "[A] given  ×A just lost  · lost".replace("[", r"\[")

    def show(self, trace: SearchTrace, step: SearchStep) -> None:
        self._trace, self._step = trace, step
        self.reset(len(step.domains), step.box)

    def line(self, index: int, width: int) -> Text:
        trace, step = self._trace, self._step
        given = dict(step.assigned).get(index)
        pruned = step.goals if step.kind is StepKind.PRUNE and step.box == index else ()
        left, first = set(step.domains[index]), set(trace.steps[0].domains[index])
        text = Text(f"box {trace.numbers[index]:<{len(str(trace.numbers[-1]))}} ")
        if len(text) + sum(len(name) + 2 for name in trace.goal_names) <= width:
            goals, gap = list(range(len(trace.goals))), " "
        else:  # no room for a column for each goal, so what matters most comes first
            text.append(f"({len(left)}) ", self.tone("muted"))
            goals, gap = [given] if given is not None else [*pruned, *step.domains[index]], ""
        for goal in goals:
            name = trace.goal_names[goal]
            if goal == given:
                text.append(f"[{name}]", self.tone("good"))
            elif goal in pruned:
                text.append(f"×{name} ", self.tone("bad"))
            elif goal in left:
                text.append(f"{gap}{name} ", None if given is None else self.tone("muted"))
            else:
                text.append(f" {'·' if goal in first else '':<{len(name)}} ", self.tone("muted"))
        if not left:
            text.append(" empty", self.tone("bad"))
        return text

    def _go(self, wanted: int, direction: int) -> None:
        """The cursor belongs to the search, not to the mouse."""
