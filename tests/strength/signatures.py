"""What each fixed-work run gives. Any change in a search shows here, for better or for worse.

`make signatures` rewrites signatures.json. A commit that changes that file says why.
"""

import json
from functools import partial
from pathlib import Path

from engine.ruzzle import STRATEGIES, Constraints, Objective
from tests.strength import runs, searches

RECORDED = Path(__file__).with_suffix(".json")


def outcome(result):
    line = f"{result.status}, {result.nodes} nodes"
    if result.finished_by:
        line += f", by {result.finished_by}"
    if result.solution is None:
        return line
    return f"{line}, {result.pushes} pushes, {result.moves} moves, {runs.checksum(result.solution)}"


def solver(name, work=50_000, **options):
    return outcome(runs.solved(name, work=work, **options))


def shortener(name):
    return outcome(runs.shortened(name, work=300_000))


def search(name):
    solutions, work, bounds = zip(*searches.attempts(name), strict=True)
    found = runs.checksum(repr([solutions, [(each.lower, each.best) for each in bounds]]))
    return f"finished {sum(map(bool, solutions))} of {len(solutions)}, {sum(work)} work, {found}"


def shortening(name):
    solutions = searches.shortened(name)
    return f"{sum(map(len, solutions))} moves, {runs.checksum(repr(solutions))}"


def optimizer(work=5000, **options):
    result = runs.optimized(1, work=work, **options)
    top = runs.checksum(repr([(each.board.rows, each.value, each.hits) for each in result.top]))
    return f"{'/'.join(result.board.rows)}, {result.value}, {result.restarts} restarts, {top}"


def prover(*question, **options):
    _, work, bests = runs.closed_classes(*question, **options)
    boards = sorted("/".join(board.rows) for best in bests for board in best.boards)
    return f"{work} work, best {max(best.value for best in bests)}, {runs.checksum(repr(boards))}"


SIGNATURES = {
    **{f"search, {name}": partial(search, name) for name in searches.ENTRIES},
    **{f"shortening, {name}": partial(shortening, name) for name in searches.SHORTENING},
    "auto, a small level": partial(solver, "microban 93"),
    "auto, a goal room": partial(solver, "sasquatch 10"),
    "auto, many boxes": partial(solver, "sasquatch2 36", shorten=False),
    "auto, out of work": partial(solver, "sasquatch7 40", work=20_000),
    "fewest pushes": partial(solver, "microban 117", optimal="pushes"),
    "fewest pushes, with tunnels": partial(solver, "microban 98", optimal="pushes"),
    "fewest moves": partial(solver, "microban 36", optimal="moves"),
    "astar": partial(solver, "microban 143", method="astar"),
    "bfs": partial(solver, "microban 99", method="bfs"),
    "shortener": partial(shortener, "sasquatch 10"),
    "shortener, a long solution": partial(shortener, "sasquatch2 8"),
    **{f"optimizer, {name}": partial(optimizer, strategy=name) for name in STRATEGIES},
    "optimizer, several climbs": partial(optimizer, work=60_000, size=(3, 3), objective=Objective.POINTS),
    "optimizer, a required word": partial(optimizer, constraints=Constraints(required=("planet",))),
    "prover, all of 2x3": partial(prover, (2, 3), 60, 1000),
    "prover, Boggle points": partial(prover, (2, 3), 50, 1000, game="boggle", objective=Objective.POINTS),
    "prover, part of 3x3": partial(prover, (3, 3), 330, 6),
}

if __name__ == "__main__":
    RECORDED.write_text(json.dumps({name: run() for name, run in SIGNATURES.items()}, indent=2) + "\n")
