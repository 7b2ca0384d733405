"""The strategies, each a setting of the one climbing kernel."""

from dataclasses import dataclass
from types import MappingProxyType


@dataclass(frozen=True, kw_only=True)
class StrategySettings:
    description: str
    weighted: bool = True  # draw letters by their frequency
    changes: int = 0  # changes a step; 0 deals a whole new board
    patience: int = 0  # steps in a row without a gain that end a climb
    patience_per_tile: int = 0  # more of the same, for each free tile
    restarts: bool = True
    # Annealing: steps per squared tile count, and the first and last temperature as shares of a tile's value.
    cooling: float = 0
    hot: float = 0
    cold: float = 0
    persistence: int = 0  # failed climbs from a shaken good board before a fresh start


DEFAULT_STRATEGY = "anneal"

SETTINGS = {
    "anneal": StrategySettings(
        description="Accepts some worse boards while it cools; shakes its best, or starts afresh",
        changes=1,
        patience_per_tile=250,
        cooling=100,
        hot=0.4,
        cold=0.22,
        persistence=3,
    ),
    "random": StrategySettings(description="Deals boards with every letter equally likely", weighted=False),
    "weighted": StrategySettings(description="Deals boards with letters as frequent as in the word list"),
    "greedy": StrategySettings(
        description="Changes a letter or swaps two, until 5,000 tries bring no gain",
        changes=1,
        patience=5000,
        restarts=False,
    ),
    "restart": StrategySettings(
        description="Climbs from fresh boards: two changes a step, patience 500",
        changes=2,
        patience=500,
    ),
}

STRATEGIES = MappingProxyType({name: settings.description for name, settings in SETTINGS.items()})
