"""Why no board has a value in a goal's range: what can be shown without a search, and what a search found."""

from collections.abc import Iterator
from itertools import combinations, islice

from engine.ruzzle.board import BLOCKED, Board, neighbours
from engine.ruzzle.finder import find_words
from engine.ruzzle.optimize.placement import required_tiles
from engine.ruzzle.problem import BoardProblem
from engine.ruzzle.rules import Objective
from engine.ruzzle.words.lexicon import COMMON, UNRATED
from engine.text import plural

_MOST_PATHS = 20_000  # counted; a board with more has far fewer words than paths


def range_obstacle(problem: BoardProblem) -> str:
    """Why no board can lie in the range, if that is certain. The words must fit on the board."""
    if not (between := problem.constraints.between):
        return ""
    (least, most), unit = between, problem.objective.unit
    if (floor := _floor(problem)) > most:
        return f"the required words and locked tiles alone make {plural(floor, unit)}"
    if not problem.space.free:
        return f"every tile is locked, and they make {plural(floor, unit)}" if floor < least else ""
    if problem.objective is Objective.POINTS:
        return ""
    lexicon = problem.lexicon
    sizes = lexicon.common_trie[1] if problem.objective is Objective.COMMON else lexicon.sizes
    if (words := len(sizes) - sizes.count(0)) < least:
        return f"{lexicon.name} has only {plural(words, unit)}"
    paths = sum(1 for _ in islice(_paths(problem), _MOST_PATHS))
    if paths < min(least, _MOST_PATHS):
        return f"this shape has only {plural(paths, 'path')} for words"
    return ""


def shortfall(problem: BoardProblem, nearest: int) -> str:
    """A sentence for a search whose nearest board has this value. Nothing if that will do."""
    constraints, unit = problem.constraints, problem.objective.unit
    if not constraints.between or constraints.met_by(nearest):
        return ""
    wanted = range_text(constraints.between, unit)
    if obstacle := range_obstacle(problem):
        return f"No board has {wanted}: {obstacle}."
    if nearest < constraints.between[0]:
        found, advice = "most", "lower the range, or allow more tiles and letters"
    else:
        found, advice = "fewest", "raise the range, or require and lock less"
    return f"Found no board with {wanted}: the {found} found is {nearest:,}. Search for longer, {advice}."


def range_text(between: tuple[int, int], unit: str) -> str:
    """As in "40 to 45 common words"."""
    least, most = between
    return f"{'exactly' if least == most else f'{least:,} to'} {plural(most, unit)}"


def _floor(problem: BoardProblem) -> int:
    """The value of the words that lie on the locks or within a required word, in either direction."""
    lexicon, rules, (rows, columns) = problem.lexicon, problem.rules, problem.size
    locks = "".join(problem.space.locked.get(cell, BLOCKED) for cell in range(rows * columns))
    on_locks = find_words(Board.from_letters(locks, columns=columns), lexicon, rules=rules)
    words = {word.text for word in on_locks}
    for tiles in required_tiles(problem.constraints.required, lexicon, rules):
        for start, end in combinations(range(len(tiles) + 1), 2):
            words |= {"".join(map(rules.spelling, tiles[start:end][::way])) for way in (1, -1)}
    words = {word for word in words if len(word) >= rules.shortest and word in lexicon}
    if problem.objective is Objective.POINTS:
        return sum(rules.length_points(len(word)) + sum(map(rules.tile_value, word)) for word in words)
    if problem.objective is Objective.COMMON:
        return sum(UNRATED < lexicon.sizes[lexicon.follow(0, word) or 0] <= COMMON for word in words)
    return len(words)


def _paths(problem: BoardProblem, path: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
    """Of any length, since one tile may spell a word."""
    touching = neighbours(problem.size)
    for cell in touching[path[-1]] if path else range(len(touching)):
        if cell not in path and problem.space.locked.get(cell) != BLOCKED:
            yield (*path, cell)
            yield from _paths(problem, (*path, cell))
