"""Solves a set on one core, beside its peers. Prints TSV rows, and totals on standard error."""

import argparse
import sys
from collections.abc import Mapping
from pathlib import Path

from sokoban_peers import OPTIONS, Score, recorded_scores, run_peer

from engine.errors import PuzzleError
from engine.jobs import Limits
from engine.sokoban import DEFAULT_MEMORY_MB, Method, Metric, SolveResult, solve, verify
from tui.cli.sokoban.sources import choose, read_sources

Scores = Mapping[int, Score | None]
COLUMNS = ("set", "level", "status", "seconds", "pushes", "moves", "optimal", "nodes")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", metavar="SOURCE")
    parser.add_argument("--level", metavar="SEL", help="7, 1-20 or 1,4,9")
    parser.add_argument("--time-limit", type=float, default=30, metavar="S")
    parser.add_argument("--memory", type=int, default=DEFAULT_MEMORY_MB, metavar="MB")
    parser.add_argument("--method", choices=list(map(str, Method)), default="auto")
    parser.add_argument("--optimal", choices=list(map(str, Metric)))
    parser.add_argument("--peers", type=Path, metavar="TSV", help="recorded results, by the source's name")
    for peer in OPTIONS:
        parser.add_argument(f"--{peer}", type=Path, metavar="PATH", help="run this program too")
    return parser.parse_args()


def benchmark(options: argparse.Namespace) -> None:
    name = Path(options.source).stem
    levels = {each.number: each.level for each in choose(read_sources([options.source]), options.level)}
    limits = Limits(seconds=options.time_limit, memory_mb=options.memory, threads=1, seed=0)
    programs = {peer: path for peer in OPTIONS if (path := getattr(options, peer))}
    peers = recorded_scores(options.peers, name) if options.peers else {}
    if options.peers and not peers:
        print(f"{options.peers} has no set named {name}", file=sys.stderr)
    peers |= {peer: {} for peer in programs}
    print(*COLUMNS, *(f"{peer}_{key}" for peer in peers for key in ("seconds", "pushes")), sep="\t")
    results: dict[int, SolveResult] = {}
    try:
        for number, level in levels.items():
            result = solve(level, method=options.method, optimal=options.optimal, limits=limits)
            if result.solution is not None and (problem := verify(level, result.solution).problem):
                sys.exit(f"level {number}: the solution is wrong: {problem}")
            for peer, program in programs.items():
                peers[peer][number] = run_peer(peer, program, level, options.time_limit, options.memory)
            results[number] = result
            print_row(name, number, result, [scores.get(number) for scores in peers.values()])
    finally:
        labels = {peer: peer if peer in programs else f"{peer} (recorded)" for peer in peers}
        print_totals(results, {labels[peer]: scores for peer, scores in peers.items()})


def print_row(name: str, number: int, result: SolveResult, scores: list[Score | None]) -> None:
    cells = [name, number, result.status, f"{result.seconds:.3f}"]
    cells += [result.pushes, result.moves, result.optimal, result.nodes]
    for score in scores:
        cells += [f"{score.seconds:.2f}", score.pushes] if score else [None, None]
    print(*("" if cell is None else cell for cell in cells), sep="\t", flush=True)


def print_totals(results: Mapping[int, SolveResult], peers: Mapping[str, Scores]) -> None:
    ours = {n: Score(r.seconds, r.pushes) for n, r in results.items() if r.pushes is not None}
    proven = sum(result.optimal is not None for result in results.values())
    lines = [
        f"puzzletui: {solved_text(ours, len(results))}, {proven} proven optimal",
        f"  {sum(result.seconds for result in results.values()):.2f} s with the failures",
        f"  not solved: {selection_text(results.keys() - ours.keys())}",
    ]
    for peer, scores in peers.items():
        theirs = {number: score for number in results if (score := scores.get(number))}
        both = ours.keys() & theirs.keys()
        our_pushes, their_pushes = (sum(side[number].pushes for number in both) for side in (ours, theirs))
        lines += [
            f"{peer}: {solved_text(theirs, len(results))}",
            f"  on the {len(both)} that both solve: {their_pushes} pushes, puzzletui {our_pushes}",
            f"  only this peer: {selection_text(theirs.keys() - both)}",
            f"  only puzzletui: {selection_text(ours.keys() - both)}",
        ]
    print(*lines, sep="\n", file=sys.stderr)


def solved_text(solved: Mapping[int, Score], tried: int) -> str:
    return (
        f"{len(solved)} of {tried} solved, those in {sum(score.seconds for score in solved.values()):.2f} s"
    )


def selection_text(numbers: set[int]) -> str:
    """As `--level` takes it."""
    return ",".join(map(str, sorted(numbers))) or "none"


if __name__ == "__main__":
    try:
        benchmark(parse_arguments())
    except (PuzzleError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
