"""The constraint search's panels: its counts, its domains, and the switches for its techniques."""

from collections.abc import Callable
from dataclasses import replace

from rich.text import Text
from textual.content import Content
from textual.widgets import Static

from engine.sokoban import SearchCounts, SearchStep, SearchTrace, StepKind, Techniques
from engine.text import plural
from tui.widgets.line_list import LineList

# In the order of their number keys.
SWITCHES = {
    "forward_checking": "Forward",
    "mrv": "MRV",
    "ac3": "AC-3",
    "backjumping": "Backjump",
    "all_different": "All-diff",
}


def _switch_label(key: int, name: str, techniques: Techniques) -> Content:
    sign, colour = ("●", "$success") if getattr(techniques, name) else ("○", "$error")
    return Content.from_markup(
        f"[b $accent]{key}[/] [{colour}]{sign}[/] [@click=switch('{name}')]{SWITCHES[name]}[/]"
    )


class SavingsPanel(Static):
    """The switches, with what each saves unless it is folded, and the search's counts so far."""

    DEFAULT_CSS = """
    SavingsPanel {
        padding: 0 1;
        text-wrap: nowrap;
        link-style: none;
        link-color: $foreground;
    }
    """

    _shown: tuple[SearchTrace | None, Techniques, bool] | None = None

    def __init__(self, switch: Callable[[str], None]) -> None:
        super().__init__(classes="panel")
        self._switch = switch

    def action_switch(self, name: str) -> None:
        self._switch(name)

    def show(self, trace: SearchTrace | None, index: int, techniques: Techniques, *, folded: bool) -> None:
        self.border_subtitle = _counts(trace.steps[index].counts) if trace and index else _advice(techniques)
        if self._shown and self._shown[0] is trace and self._shown[1:] == (techniques, folded):
            return
        self._shown = trace, techniques, folded
        self.border_title = "Techniques" if folded else "What each technique saves"
        switches = [_switch_label(key, name, techniques) for key, name in enumerate(SWITCHES, 1)]
        if folded:
            lines = [Content("  ").join(switches[:3]), Content("  ").join(switches[3:])]
        else:
            lines = [
                Content.styled(f"{'assignments':>22}{'prunings':>12}", "$foreground 60%"),
                Content.styled(f"{'on':>17}{'off':>5}{'on':>6}{'off':>6}", "$foreground 60%"),
            ]
            for name, switch in zip(SWITCHES, switches, strict=True):
                lines.append(switch + " " * (12 - switch.cell_length) + _savings(trace, techniques, name))
        self.update(Content("\n").join(lines))


def _counts(counts: SearchCounts) -> str:
    return f"{counts.assignments} tried, {counts.prunings} pruned, {plural(counts.backjumps, 'jump')}"


def _advice(techniques: Techniques) -> str:
    if techniques.all_different:
        return "All-diff leaves the rest little"
    return "AC-3 includes Forward" if techniques.ac3 else "0 switches all"


def _savings(trace: SearchTrace | None, techniques: Techniques, name: str) -> Content:
    line = Content()
    for count, width in (("assignments", 5), ("prunings", 6)):
        for on in (True, False):
            figure = _figure(trace, replace(techniques, **{name: on}), count)
            now = on == getattr(techniques, name)
            line += Content.styled(f"{figure:>{width}}", "bold" if now else "$accent")
    return line


def _figure(trace: SearchTrace | None, techniques: Techniques, count: str) -> str:
    effort = trace.efforts.get(techniques) if trace else None
    if effort is None:
        return "…" if trace is None or trace.efforts else "-"
    number = getattr(effort.counts, count)
    if number >= 10**6:
        number = f"{number // 10**6}M"
    elif number >= (10_000 if effort.finished else 1000):
        number = f"{number // 1000}k"
    return f"{number}{'' if effort.finished else '+'}"


class DomainList(LineList, can_focus=False):
    BORDER_TITLE = "Domains: the goals left"
    BORDER_SUBTITLE = r"\[A] given  ×A just lost  · lost"

    _trace: SearchTrace
    _step: SearchStep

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
