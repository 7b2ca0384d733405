"""The switches for the techniques, each beside what the whole search costs with it on and off."""

from dataclasses import replace

from textual.content import Content

from engine.sokoban import SearchTrace, Techniques
from tui.sokoban.panels.switches import SWITCHES, SwitchPanel, switch_label


class SavingsPanel(SwitchPanel):
    DEFAULT_CSS = "SavingsPanel { height: 9; }"

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.border_title = "What each technique saves"

    def compare(self, trace: SearchTrace | None, techniques: Techniques) -> None:
        lines = [
            Content.styled(f"{'assignments':>23}{'prunings':>11}", "$foreground 60%"),
            Content.styled(f"{'on':>17}{'off':>6}{'on':>5}{'off':>6}", "$foreground 60%"),
        ]
        for key, name in enumerate(SWITCHES, 1):
            line = switch_label(key, name, techniques)
            line += " " * (12 - line.cell_length)
            for count in ("assignments", "prunings"):
                for on, width in ((True, 5), (False, 6)):
                    figure = _figure(trace, replace(techniques, **{name: on}), count)
                    now = on == getattr(techniques, name)
                    line += Content.styled(f"{figure:>{width}}", "bold" if now else "$accent")
            lines.append(line)
        self.update(Content("\n").join(lines), layout=False)
        self.border_subtitle = (
            "5 hides what 1, 3 and 4 save"
            if techniques.all_different
            else "3 includes 1"
            if techniques.ac3
            else "0 switches all"
        )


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
