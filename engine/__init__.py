"""The puzzles behind puzzletui. See `engine.sokoban` and `engine.ruzzle`."""

__version__ = "0.2.0"
