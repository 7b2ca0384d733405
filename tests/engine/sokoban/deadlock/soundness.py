"""Holds the deadlock tests against solutions and against exhaustive search. A fault raises AssertionError."""

from collections import defaultdict, deque

from engine.errors import LimitError
from engine.sokoban import Level, Position, analyze
from engine.sokoban.deadlock.deep import deep_deadlock
from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.kernels.deadlock.diagnosis import Diagnosis
from tests.engine.sokoban import oracle


class Bench:
    """A pushing and a pulling detector, set up as the solver does, that keep what they learn."""

    def __init__(self, level, effort):
        puzzle = Puzzle(level, level.start)
        self.grid, self.shut_off = puzzle.grid, puzzle.shut_off
        self.fixed = level.start.boxes - set(self.grid.squares(puzzle.layout.boxes))
        self.pushing, self.pulling = (
            Diagnosis(targets, effort=effort, cache_bytes=1 << 20)
            for targets in (puzzle.forward, puzzle.backward)
        )

    def objection(self, detector, boxes, player, moved=None):
        if not detector.set_up(self.grid.cells(boxes - self.fixed), self.grid.cell(player)):
            return "survey"
        return detector.objection(self.grid.cell(moved) if moved else -1)

    def pushes(self):
        """Those that pruning leaves in the position last put to the pushing detector."""
        return [self.grid.squares(push) for push in self.pushing.pushes()]


def check_solution(level, moves, counts, random, *, analyze_every=1, side_pushes=2):
    """The position after each push is alive. Pushes off the solution give the detector patterns to learn."""
    walls, goals, boxes, player = oracle.parse(level.rows)
    line = [(boxes, player, None)]
    for move in moves:
        legal = {letter.lower(): rest for letter, *rest in oracle.successors(walls, boxes, player)}
        before, (boxes, player) = boxes, legal[move.lower()]
        if boxes is not before:
            line.append((boxes, player, min(boxes - before)))
    assert boxes == goals, "not a solution"
    try:
        bench = Bench(level, effort=100)
    except LimitError:
        bench = None
        counts["too large for the solver"] += 1
    for number, (boxes, player, moved) in enumerate(line):
        place, position = (level.rows, number), Position(boxes, player)
        counts["positions"] += 1
        assert deep_deadlock(level, position, frozenset()) is None, place
        if number % analyze_every == 0:
            counts["analysed in full"] += 1
            assert analyze(level, position=position).deadlocks == (), place
        if bench is None:
            continue
        assert bench.objection(bench.pushing, boxes, player, moved) is None, place
        pushes = bench.pushes()
        assert pushes or boxes == goals, place
        for box, target in random.sample(pushes, min(side_pushes, len(pushes))):
            counts[f"side push: {bench.objection(bench.pushing, boxes - {box} | {target}, box, target)}"] += 1
    for number, (boxes, player, moved) in reversed(list(enumerate(line if bench else []))):
        assert bench.objection(bench.pulling, boxes, player, moved) is None, (level.rows, number)


def explore(rows, most):
    """Each reachable position's pushes, and the pushes left where it is solvable. None beyond `most`."""
    walls, goals, boxes, player = oracle.parse(rows)
    names, graph, parents, queue = {}, {}, defaultdict(list), deque()

    def name(boxes, player):
        if (boxes, player) not in names:
            region, pushes = [player], []
            names[boxes, player] = boxes, player
            for square in region:
                for letter, after, stood in oracle.successors(walls, boxes, square):
                    if letter.isupper():
                        pushes.append((after, stood))
                    elif (boxes, stood) not in names:
                        names[boxes, stood] = boxes, player
                        region.append(stood)
            queue.append(((boxes, player), pushes))
        return names[boxes, player]

    name(boxes, player)
    while queue:
        node, pushes = queue.popleft()
        graph[node] = {(stood, min(after - node[0])): name(after, stood) for after, stood in pushes}
        for child in graph[node].values():
            parents[child].append(node)
        if len(graph) > most:
            return None
    order = [node for node in graph if node[0] == goals]
    left = dict.fromkeys(order, 0)
    for node in order:
        for parent in parents[node]:
            if parent not in left:
                left[parent] = left[node] + 1
                order.append(parent)
    return graph, left


def reachable_without(graph, fixed):
    """The solver never pushes a box frozen on a goal, though it may have room to go to a dead square."""
    pending = [next(iter(graph))]
    met = set(pending)
    while pending:
        fresh = {child for (box, _), child in graph[pending.pop()].items() if box not in fixed} - met
        met |= fresh
        pending += fresh
    return met


def check_exhaustively(rows, counts, *, most=1500):
    """Every reachable position. Returns the deadlocks that `analyze` names, by position."""
    level, explored, found = Level(rows), explore(rows, most), {}
    if explored is None:
        counts["levels too large"] += 1
        return found
    graph, left = explored
    bench = Bench(level, effort=4096 if len(graph) % 2 else 20)
    counts["levels"] += 1
    assert not (left and bench.shut_off), rows
    searched = reachable_without(graph, bench.fixed)
    moved = {child: target for pushes in graph.values() for (_, target), child in pushes.items()}
    for node, pushes in graph.items():
        place, position = (rows, node), Position(*node)
        counts["solvable positions" if node in left else "dead positions"] += 1
        if bench.shut_off:
            continue
        if node not in searched:
            assert node not in left, place
            continue
        assert bench.objection(bench.pulling, *node) is None, place
        objection = bench.objection(bench.pushing, *node, moved.get(node))
        if node in left:
            assert objection is None, place
            assert analyze(level, position=position).deadlocks == (), place
            kept = bench.pushes()
            counts["positions pruned"] += any(pushes[push] in left for push in pushes.keys() - kept)
            assert not left[node] or left[node] - 1 in [left.get(pushes[push]) for push in kept], place
        elif objection != "survey":
            counts[f"dead, detector: {objection}"] += 1
            for deadlock in analyze(level, position=position).deadlocks[:1]:
                counts[f"dead, analyze: {deadlock.kind}"] += 1
                assert deadlock.boxes and node[0].issuperset(deadlock.boxes), place
                found[node] = deadlock
    return found
