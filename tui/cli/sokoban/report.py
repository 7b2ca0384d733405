"""Prints the solver's results: as JSON, in full for one level, or as a table for many."""

from collections import Counter
from collections.abc import Mapping

from engine.sokoban import Level, SolveResult, Status
from engine.text import plural, printable
from tui.cli.output import Exit, complain, print_json
from tui.sokoban_wording import duration_text, result_text, size_text

_ROW = "{:>5}  {:<10} {:>7} {:>7} {:>8} {:>12}  {}"
_TITLE_COLUMNS = 23


class Report:
    def __init__(self, source: str, levels: Mapping[int, Level], *, as_json: bool) -> None:
        self._source = source
        self._levels = levels
        self._as_json = as_json
        self._results: list[SolveResult] = []

    def add(self, number: int, result: SolveResult) -> None:
        """A level that was interrupted has no answer, so it gets no line."""
        if result.status is Status.STOPPED:
            return
        if self._as_json:
            print_json({"level": number, **_record(result)})
        elif len(self._levels) == 1:
            self._describe(number, result)
        else:
            self._tabulate(number, result)
        if result.status is Status.INVALID:
            complain(f"{self._source}: level {number}: {result.problem}")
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

    def _describe(self, number: int, result: SolveResult) -> None:
        print(printable(f"Level {number}: {self._levels[number].title}".removesuffix(": ")))
        print(printable(result_text(result)))
        if result.status is not Status.INVALID:
            print(f"Search: {plural(result.nodes, 'position')}, {duration_text(result.seconds)}")
        if result.solution:
            print(result.solution)

    def _tabulate(self, number: int, result: SolveResult) -> None:
        if not self._results:
            print(_ROW.format("level", "status", "pushes ", "moves ", "seconds", "positions", "title"))
        pushes, moves = (
            "" if count is None else f"{count}{'*' if result.optimal == metric else ' '}"
            for metric, count in (("pushes", result.pushes), ("moves", result.moves))
        )
        title = printable(self._levels[number].title)
        title = title if len(title) <= _TITLE_COLUMNS else title[: _TITLE_COLUMNS - 1] + "…"
        figures = pushes, moves, f"{result.seconds:.2f}", f"{result.nodes:,}"
        print(_ROW.format(number, result.status, *figures, title).rstrip(), flush=True)

    def _summarize(self, statuses: Counter[Status], seconds: float) -> None:
        results = self._results
        others = [f"{count} {status}" for status, count in statuses.items() if status is not Status.SOLVED]
        if unfinished := len(self._levels) - len(results):
            others.append(f"{unfinished} not finished")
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
