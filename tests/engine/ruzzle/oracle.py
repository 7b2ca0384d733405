"""A slow, plain word finder that shares nothing with the engine: it tries to trace each word in turn."""

from math import prod

from engine.ruzzle.words.lexicon import UNRATED, build_lexicon

GROUPS = {"aeilnorst": 1, "du": 2, "gm": 3, "bcfhpvwy": 4, "k": 5, "x": 8, "jqz": 10}
VALUES = {letter: value for letters, value in GROUPS.items() for letter in letters}


def lexicon_of(words):
    return build_lexicon("test", dict.fromkeys(words, UNRATED))


def paths(rows, rest, game, path=()):
    if not rest:
        yield path
        return
    for r, row in enumerate(rows):
        for c, tile in enumerate(row):
            spelling = "qu" if tile == "q" and game == "boggle" else tile
            near = not path or (abs(r - path[-1][0]) <= 1 and abs(c - path[-1][1]) <= 1)
            if near and (r, c) not in path and rest.startswith(spelling):
                yield from paths(rows, rest[len(spelling) :], game, (*path, (r, c)))


def points(rows, word, path, game, bonus):
    if game == "boggle" and len(word) >= 9 and len(rows) == len(rows[0]) == 6:
        return 2 * len(word)
    if game == "boggle":
        return {5: 2, 6: 3, 7: 5}.get(len(word), 1 if len(word) < 5 else 11)
    tiles = sum(
        sum(map(VALUES.get, rows[r][c])) * {"DL": 2, "TL": 3}.get(bonus.get((r, c)), 1) for r, c in path
    )
    factor = prod({"DW": 2, "TW": 3}.get(bonus.get(square), 1) for square in path)
    return tiles * factor + (5 * (len(word) - 4) if len(word) >= 5 else 0)


def solve(rows, words, game="ruzzle", shortest=2, bonus=None):
    """Each word on the board, with the points of its best path."""
    found = {}
    for word in words:
        scores = [points(rows, word, path, game, bonus or {}) for path in paths(rows, word, game)]
        if scores and len(word) >= shortest:
            found[word] = max(scores)
    return found
