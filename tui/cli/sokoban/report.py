"""Prints the solver's results: as JSON, in full for one level, or as a table for many."""

from collections import Counter
from collections.abc import Sequence

from engine.sokoban import SolveResult, Status
from engine.text import plural, printable
from tui.cli.output import Exit, complain, print_json
from tui.cli.sokoban.sources import ChosenLevel
from tui.sokoban_wording import duration_text, result_text, size_text

_ROW = "{:>5}  {:<10} {:>7} {:>7} {:>8} {:>12}  {}"
_TITLE_COLUMNS = 23


class Report:
    def __init__(self, levels: Sequence[ChosenLevel], *, as_json: bool) -> None:
        self._levels = levels
        self._as_json = as_json
        self._results: list[SolveResult] = []
        self._stored = 0
        self._heading = levels[0].source if levels[0].source == levels[-1].source else None

    def add(self, chosen: ChosenLevel, result: SolveResult, *, stored: bool = False) -> None:
        """A level that was interrupted has no answer, so it gets no line. A `stored` one was not searched."""
        if result.status is Status.STOPPED:
            return
        if self._as_json:
            print_json({**chosen.keys, **_record(result), "stored": stored})
        elif len(self._levels) == 1:
            self._describe(chosen, result, stored)
        else:
            self._tabulate(chosen, result, stored)
        if result.status is Status.INVALID:
            complain(f"{chosen.place}: {result.problem}")
        self._stored += stored
        self._results.append(result)

    def finish(self, seconds: float, *, interrupted: bool) -> Exit:
        statuses = Counter(result.status for result in self._results)
        if not self._as_json and (len(self._levels) > 1 or not self._results):
            self._summarize(statuses, seconds)
        if interrupted:
            return Exit.INTERRUPTED
        if statuses[Status.INVALID]:
            return Exit.BAD_INPUT
        return Exit.DONE if statuses[Status.SOLVED] == len(self._levels) else Exit.NO

    def _describe(self, chosen: ChosenLevel, result: SolveResult, stored: bool) -> None:
        print(printable(f"Level {chosen.number}: {chosen.level.title}".removesuffix(": ")))
        print(printable(result_text(result)))
        if stored:
            print("No search: the output file has this solution already.")
        elif result.status is not Status.INVALID:
            print(f"Search: {plural(result.nodes, 'position')}, {duration_text(result.seconds)}")
        if result.solution:
            print(result.solution)

    def _tabulate(self, chosen: ChosenLevel, result: SolveResult, stored: bool) -> None:
        if not self._results:
            print(_ROW.format("level", "status", "pushes ", "moves ", "seconds", "positions", "title"))
        if chosen.source != self._heading:
            self._heading = chosen.source
            print(printable(f"{chosen.source}:"))
        pushes, moves = (
            "" if count is None else f"{count}{'*' if result.optimal == metric else ' '}"
            for metric, count in (("pushes", result.pushes), ("moves", result.moves))
        )
        title = printable(chosen.level.title)
        title = title if len(title) <= _TITLE_COLUMNS else title[: _TITLE_COLUMNS - 1] + "…"
        search = ("", "stored") if stored else (f"{result.seconds:.2f}", f"{result.nodes:,}")
        print(_ROW.format(chosen.number, result.status, pushes, moves, *search, title).rstrip(), flush=True)

    def _summarize(self, statuses: Counter[Status], seconds: float) -> None:
        results = self._results
        others = [f"{count} {status}" for status, count in statuses.items() if status is not Status.SOLVED]
        if unfinished := len(self._levels) - len(results):
            others.append(f"{unfinished} not finished")
        if self._stored:
            others.append(f"{self._stored} already in the output file")
        solved = f"Solved {statuses[Status.SOLVED]} of {len(self._levels)} in {duration_text(seconds)}"
        print("\n" + "; ".join([solved, *others]) + ".")
        if statuses[Status.SOLVED]:
            size = size_text(sum(r.pushes or 0 for r in results), sum(r.moves or 0 for r in results))
            key = " A * marks a count proven to be the fewest." if any(r.optimal for r in results) else ""
            print(f"In all: {size}.{key}")


def _record(result: SolveResult) -> dict[str, object]:
    return {
        "status": result.status,
        "solution": result.solution,
        "pushes": result.pushes,
        "moves": result.moves,
        "optimal": result.optimal,
        "seconds": round(result.seconds, 6),
        "nodes": result.nodes,
        "problem": result.problem,
    }
