"""The faults that Ruzzle input can have."""

from engine.errors import PuzzleError


class BoardError(PuzzleError):
    """A board, its size or its bonus layout makes no sense."""


class RulesError(PuzzleError):
    """An unknown game, language, objective or strategy, or a length out of range."""


class WordListError(PuzzleError):
    """A file is not a usable word list."""


class AccentWarning(UserWarning):
    """A board was read by rules that drop accents, and the list's language has tiles for them."""
