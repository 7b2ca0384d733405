"""Asks which of the open level's solutions to use."""

from collections.abc import Callable, Sequence

from engine.sokoban.library.solutions import NamedSolution
from tui.sokoban.modes.mode import Mode
from tui.sokoban_wording import size_text
from tui.widgets.picker import Choice, Picker


def choose_solution(
    mode: Mode, title: str, solutions: Sequence[NamedSolution], use: Callable[[NamedSolution], None]
) -> None:
    """Ask which, unless there is just one."""
    level = mode.state.level

    def chosen(solution: NamedSolution | None) -> None:
        if solution and mode.state.level is level:
            use(solution)

    if len(solutions) == 1:
        chosen(solutions[0])
    else:
        choices = [
            Choice(one, one.label, size_text(one.result.pushes, one.result.moves)) for one in solutions
        ]
        mode.app.push_screen(Picker(title, choices), chosen)
