"""Sokoban: levels, rules, deadlocks and the constraint model. `docs/sokoban-api.md` describes these names."""

from engine.sokoban.analysis import Analyzer, analyze
from engine.sokoban.csp.options import Model, Techniques
from engine.sokoban.csp.results import Analysis, Delivery, Outcome
from engine.sokoban.csp.tally import SearchCounts
from engine.sokoban.deadlock.kinds import Deadlock, DeadlockKind
from engine.sokoban.formats.lurd import MovesError
from engine.sokoban.formats.sources import bundled_collections, load_collection, read_collection
from engine.sokoban.grid import Square
from engine.sokoban.level import Collection, Level, LevelError, Position
from engine.sokoban.rules import Replay, verify

__all__ = [
    "Analysis",
    "Analyzer",
    "Collection",
    "Deadlock",
    "DeadlockKind",
    "Delivery",
    "Level",
    "LevelError",
    "Model",
    "MovesError",
    "Outcome",
    "Position",
    "Replay",
    "SearchCounts",
    "Square",
    "Techniques",
    "analyze",
    "bundled_collections",
    "load_collection",
    "read_collection",
    "verify",
]
