"""Solves sets of levels, beside a release and peers. Prints TSV rows, and totals on standard error."""

import argparse
import re
import sys
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from sokoban_attempt import Attempt, Request, attempt
from sokoban_peers import OPTIONS, Score, recorded_scores, run_peer
from sokoban_totals import Row, read_rows, totals

import engine
from engine.errors import PuzzleError
from engine.jobs import Limits
from engine.sokoban import DEFAULT_MEMORY_MB, Method, Metric
from engine.sokoban.search.solver import portfolio_for
from tui.cli.sokoban.sources import ChosenLevel, choose, read_sources

THIS_BUILD = Path(engine.__file__).parents[1]
COLUMNS = ("status", "seconds", "pushes", "moves", "optimal", "nodes", "finished_by")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", metavar="SOURCE")
    parser.add_argument("--totals", action="store_true", help="the sources are saved TSV files: add them up")
    parser.add_argument("--level", metavar="SEL", help="7, 1-20 or 1,4,9")
    parser.add_argument(
        "--part", type=part, default="1/1", metavar="K/N", help="every Nth level from the Kth"
    )
    parser.add_argument("--time-limit", type=float, default=30, metavar="S")
    parser.add_argument("--memory", type=int, default=DEFAULT_MEMORY_MB, metavar="MB")
    parser.add_argument("--threads", type=int, default=1, metavar="N", help="peers always get one")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cpu", action="store_true", help="limit and measure CPU time, for a busy machine")
    parser.add_argument("--only", nargs="+", metavar="SEARCH", help="run no search but these")
    parser.add_argument("--without", nargs="+", default=[], metavar="SEARCH", help="leave these searches out")
    parser.add_argument("--first", action="store_true", help="stop at the first solution, unshortened")
    parser.add_argument("--method", choices=list(map(str, Method)), default="auto")
    parser.add_argument("--optimal", choices=list(map(str, Metric)))
    parser.add_argument("--release", type=built_folder, metavar="PATH", help="run this built release too")
    parser.add_argument("--peers", type=Path, metavar="TSV", help="recorded results, by the source's name")
    for peer in OPTIONS:
        parser.add_argument(f"--{peer}", type=Path, metavar="PATH", help="run this program too")
    return parser.parse_args()


def part(text: str) -> slice:
    match = re.fullmatch(r"([0-9]+)/([0-9]+)", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise argparse.ArgumentTypeError(f"{text!r} is not a part; write 1/2 or 2/2")
    return slice(int(match[1]) - 1, None, int(match[2]))


def built_folder(text: str) -> Path:
    if not Path(text, "engine", "sokoban").is_dir():
        raise argparse.ArgumentTypeError(f"{text} does not hold puzzletui")
    return Path(text).resolve()


def benchmark(options: argparse.Namespace) -> None:
    Limits(seconds=options.time_limit, memory_mb=options.memory, threads=options.threads)  # checks them
    levels = choose(read_sources(options.sources), options.level)[options.part]
    rows: list[Row] = []
    try:
        for chosen in levels:
            rows.append(measure(chosen, options))
            if len(rows) == 1:
                print(*rows[0], sep="\t")
            print(*(rows[-1].get(column, "") for column in rows[0]), sep="\t", flush=True)
    finally:
        print(*totals(rows), sep="\n", file=sys.stderr)


def searches(options: argparse.Namespace) -> list[str]:
    """Raises LimitError for a name that the portfolio lacks, or if none is left."""
    portfolio = partial(portfolio_for, Method(options.method), options.optimal)
    portfolio(options.without or None)
    names = [entry.name for entry in portfolio(options.only) if entry.name not in options.without]
    return [entry.name for entry in portfolio(names)]


def measure(chosen: ChosenLevel, options: argparse.Namespace) -> Row:
    name, level = Path(chosen.source).stem, chosen.level
    request = Request(
        seconds=options.time_limit,
        memory_mb=options.memory,
        threads=options.threads,
        seed=options.seed,
        cpu=options.cpu,
        method=options.method,
        optimal=options.optimal,
        first=options.first,
    )
    row = {"set": name, "level": str(chosen.number), "boxes": str(level.box_count)}
    row |= cells("", attempt(THIS_BUILD, level, replace(request, searches=searches(options))), COLUMNS)
    if options.release:
        row |= cells("release_", attempt(options.release, level, request), COLUMNS)
    for peer, scores in recorded(options.peers, name).items():
        row |= cells(f"recorded_{peer}_", scores.get(chosen.number), ("seconds", "pushes"))
    for peer in OPTIONS:
        if program := getattr(options, peer):
            score = run_peer(peer, program, level, options.time_limit, options.memory)
            row |= cells(f"{peer}_", score, ("seconds", "pushes"))
    return row


@cache
def recorded(table: Path | None, name: str) -> dict[str, dict[int, Score | None]]:
    scores = recorded_scores(table, name) if table else {}
    if table and not scores:
        print(f"{table} has no set named {name}", file=sys.stderr)
    return scores


def cells(prefix: str, result: Attempt | Score | None, columns: tuple[str, ...]) -> Row:
    values = {prefix + column: getattr(result, column, None) for column in columns}
    return {
        column: "" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)
        for column, value in values.items()
    }


if __name__ == "__main__":
    try:
        arguments = parse_arguments()
        if arguments.totals:
            print(*totals(read_rows(list(map(Path, arguments.sources)))), sep="\n")
        else:
            benchmark(arguments)
    except (PuzzleError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
