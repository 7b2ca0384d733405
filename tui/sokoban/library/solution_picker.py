"""Asks which of the open level's solutions to use."""

from collections.abc import Callable, Sequence

from engine.sokoban.library.solutions import NamedSolution
from engine.text import printable
from tui.sokoban.modes.mode import Mode
from tui.sokoban_wording import size_text
from tui.widgets.picker import Choice, Picker


def choose_solution(
    mode: Mode, title: str, solutions: Sequence[NamedSolution], use: Callable[[NamedSolution], None]
) -> None:
    """Ask which, unless there is just one. An invalid one is explained instead of used."""
    level = mode.state.level

    def chosen(solution: NamedSolution | None) -> None:
        if solution and solution.result.problem:
            text = printable(f"{solution.label} is not valid: {solution.result.problem}.")
            mode.notify(text, severity="error", markup=False, timeout=10)
        elif solution and mode.state.level is level:
            use(solution)

    if len(solutions) == 1:
        chosen(solutions[0])
    else:
        mode.app.push_screen(
            Picker(title, [Choice(one, one.label, _detail(one)) for one in solutions]), chosen
        )


def _detail(solution: NamedSolution) -> str:
    result = solution.result
    return f"not valid: {result.problem}" if result.problem else size_text(result.pushes, result.moves)
