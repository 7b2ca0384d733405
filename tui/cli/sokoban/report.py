"""Prints the solver's results: as JSON, in full for one level, or as a table for many."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from engine.sokoban import Metric, SolveResult, Status
from engine.sokoban.results import added_by_name
from engine.text import plural, printable
from tui.cli.output import Exit, complain, print_json
from tui.cli.sokoban.sources import ChosenLevel
from tui.wording.sokoban import bounds_text, duration_text, result_text, size_text, solution_size_text

_ROW = "{:>5}  {:<10} {:>7} {:>7} {:>8} {:>12}  {}"
_STATS_ROW = "{:<18} {:>8} {:>16} {:>12} {:>11}"
_TITLE_COLUMNS = 23


class LevelTable:
    """Rows that begin with a level's number and end with its title. Of several sources, each is named."""

    def __init__(self, row: str, headings: Sequence[str], levels: Sequence[ChosenLevel]) -> None:
        self._row, self._headings = row, headings
        self._source = levels[0].source if levels[0].source == levels[-1].source else None
        self._begun = False

    def add(self, chosen: ChosenLevel, *cells: object) -> None:
        if not self._begun:
            self._begun = True
            print(self._row.format("level", *self._headings, "title"))
        if chosen.source != self._source:
            self._source = chosen.source
            print(printable(f"{chosen.source}:"))
        title = printable(chosen.level.title)
        title = title if len(title) <= _TITLE_COLUMNS else title[: _TITLE_COLUMNS - 1] + "…"
        print(self._row.format(chosen.number, *cells, title).rstrip(), flush=True)


class Report:
    """`metric` is that of the results' bounds."""

    def __init__(
        self, levels: Sequence[ChosenLevel], metric: Metric, *, as_json: bool, stats: bool = False
    ) -> None:
        self._levels, self._metric = levels, metric
        self._as_json, self._stats = as_json, stats
        self.results: list[SolveResult] = []
        self._stored = 0
        self._table = LevelTable(_ROW, ("status", "pushes ", "moves ", "seconds", "positions"), levels)

    def add(self, chosen: ChosenLevel, result: SolveResult, *, stored: bool = False) -> None:
        """A level that was interrupted has no answer, so it gets no JSON. A `stored` one was not searched."""
        stopped = result.status is Status.STOPPED
        if stopped and (self._as_json or result.best_solution is None):
            return
        if self._as_json:
            stats = {"finished_by": result.finished_by, "searches": list(map(asdict, result.searches))}
            print_json(
                {**chosen.keys, **result_record(result, stored=stored), **(stats if self._stats else {})}
            )
        elif len(self._levels) == 1:
            describe(chosen, result, self._metric, stored=stored)
        else:
            self._tabulate(chosen, result, stored)
        if result.status in (Status.INVALID, Status.MEMORY) and result.problem:
            complain(f"{chosen.place}: {result.problem}")
        if not stopped:
            self._stored += stored
            self.results.append(result)

    def finish(self, seconds: float, *, interrupted: bool) -> Exit:
        statuses = Counter(result.status for result in self.results)
        if not self._as_json and (len(self._levels) > 1 or not self.results):
            self._summarize(statuses, seconds)
        if self._stats and not self._as_json:
            _print_stats(self.results)
        if interrupted:
            return Exit.INTERRUPTED
        if statuses[Status.INVALID]:
            return Exit.BAD_INPUT
        return Exit.DONE if statuses[Status.SOLVED] == len(self._levels) else Exit.NO

    def _tabulate(self, chosen: ChosenLevel, result: SolveResult, stored: bool) -> None:
        found = result.best_solution if result.solution is None else result.solution
        pushes, moves = (
            "" if found is None else f"{metric.score(found)[0]}{'*' if result.optimal == metric else ' '}"
            for metric in (Metric.PUSHES, Metric.MOVES)
        )
        search = ("", "stored") if stored else (f"{result.seconds:.2f}", f"{result.nodes:,}")
        self._table.add(chosen, result.status, pushes, moves, *search)
        if bounds := bounds_text(result, self._metric):
            print(f"       {bounds}", flush=True)

    def _summarize(self, statuses: Counter[Status], seconds: float) -> None:
        results = self.results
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


def _print_stats(results: Sequence[SolveResult]) -> None:
    finished = Counter(result.finished_by for result in results)
    if searches := added_by_name(each for result in results for each in result.searches):
        print("\n" + _STATS_ROW.format("search", "finished", "work", "positions", "CPU seconds"))
    for each in searches:
        print(
            _STATS_ROW.format(
                each.name, finished[each.name], f"{each.work:,}", f"{each.nodes:,}", f"{each.seconds:.2f}"
            )
        )


def describe(
    chosen: ChosenLevel, result: SolveResult, metric: Metric = Metric.PUSHES, *, stored: bool = False
) -> None:
    print(printable(f"Level {chosen.number}: {chosen.level.title}".removesuffix(": ")))
    print(printable(result_text(result, metric)))
    if result.best_solution:
        print(f"Best found: {solution_size_text(result.best_solution)}.")
    if stored:
        print("No search: the output file has this solution already.")
    elif not (result.status in (Status.INVALID, Status.MEMORY) and result.problem):
        print(f"Search: {plural(result.nodes, 'position')}, {duration_text(result.seconds)}")
    if found := result.solution or result.best_solution:
        print(found)


def result_record(result: SolveResult, *, stored: bool = False) -> dict[str, object]:
    best = result.best_solution
    best_pushes, best_moves = (None, None) if best is None else Metric.PUSHES.score(best)
    return {
        "status": result.status,
        "solution": result.solution,
        "pushes": result.pushes,
        "moves": result.moves,
        "optimal": result.optimal,
        "seconds": round(result.seconds, 6),
        "nodes": result.nodes,
        "problem": result.problem,
        "stored": stored,
        "best_solution": best,
        "best_pushes": best_pushes,
        "best_moves": best_moves,
        "lower_bound": result.lower_bound,
    }
