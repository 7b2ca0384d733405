"""A second prover of the most words by Ruzzle's rules. It shares nothing with the engine, and is slow.

A board is a string, row by row. A slice gives each cell some letters, and holds every board so made.
Every grid is square.
"""

import gzip
from collections import defaultdict
from math import isqrt


def read_words(path):
    """A line's first field, if it has two letters or more. Lines that begin with # are comments."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        words = {line.split()[0] for line in lines if line.strip() and not line.startswith("#")}
    return {word for word in words if len(word) >= 2}


def neighbours(cell, side):
    return [
        other
        for other in range(side * side)
        if max(abs(other // side - cell // side), abs(other % side - cell % side)) == 1
    ]


def turns(cells):
    """The four rotations of a board or a slice, each followed by its mirror image."""
    side = isqrt(len(cells))
    for _ in range(4):
        yield tuple(cells)
        yield tuple(cells[row * side + side - 1 - column] for row in range(side) for column in range(side))
        cells = [cells[(side - 1 - column) * side + row] for row in range(side) for column in range(side)]


def first_turn(board):
    return "".join(min(turns(board)))


class PlainProver:
    def __init__(self, words):
        self.words = words
        self.prefixes = {word[:length] for word in words for length in range(1, len(word) + 1)}

    def paths(self, letters):
        """Every (word, cells) that some board of the slice has."""
        near = [neighbours(cell, isqrt(len(letters))) for cell in range(len(letters))]
        found = []

        def extend(prefix, cells, onward):
            if prefix in self.words:
                found.append((prefix, cells))
            for cell in onward:
                if cell not in cells:
                    for letter in letters[cell]:
                        if prefix + letter in self.prefixes:
                            extend(prefix + letter, (*cells, cell), near[cell])

        extend("", (), range(len(letters)))
        return found

    def bound(self, paths):
        """The number of different words among a slice's paths.

        A board's paths are among those of any slice that holds it, so it has no more words than this.
        For a slice of one board, this is its value.
        """
        return len({word for word, _ in paths})

    def value(self, board):
        return self.bound(self.paths(board))

    def boards(self, letters, threshold):
        """Every board of the slice that reaches the threshold, as its first turn, with its value."""
        return dict(self._search(list(letters), self.paths(letters), threshold))

    def _search(self, letters, paths, threshold):
        bound = self.bound(paths)
        if bound < threshold:
            return
        open_cells = [cell for cell, each in enumerate(letters) if len(each) > 1]
        if not open_cells:
            yield first_turn(letters), bound
            return
        cell = max(open_cells, key=lambda cell: len(neighbours(cell, isqrt(len(letters)))))
        needing = defaultdict(list)  # by the letter that a path needs on the cell, or None
        for word, cells in paths:
            needing[word[cells.index(cell)] if cell in cells else None].append((word, cells))
        for letter in letters[cell]:
            fixed = [*letters[:cell], letter, *letters[cell + 1 :]]
            yield from self._search(fixed, needing[None] + needing[letter], threshold)
