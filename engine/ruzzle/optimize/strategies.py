"""The strategies, each a setting of the one climbing kernel."""

from dataclasses import dataclass
from types import MappingProxyType


@dataclass(frozen=True, kw_only=True)
class Plan:
    description: str
    weighted: bool = True  # draw letters by their frequency
    changes: int = 0  # changes a step; 0 deals a whole new board
    patience: int = 0  # steps in a row without a gain that end a climb
    restarts: bool = True
    # Annealing: steps per squared tile count, and the first and last temperature as shares of the value.
    cooling: float = 0
    hot: float = 0
    cold: float = 0
    persistence: int = 0
    warm: float = 0
    reheat: float = 0
    caution: float = 0
    slack: float = 0


DEFAULT_STRATEGY = "anneal"

PLANS = {
    "anneal": Plan(
        description="Accepts some worse boards while it cools, then starts afresh",
        changes=1,
        patience=1000,
        cooling=50,
        hot=0.04,
        cold=0.012,
    ),
    "random": Plan(description="Deals boards with every letter equally likely", weighted=False),
    "weighted": Plan(description="Deals boards with letters as frequent as in the word list"),
    "greedy": Plan(
        description="Changes a letter or swaps two, until 5,000 tries bring no gain",
        changes=1,
        patience=5000,
        restarts=False,
    ),
    "restart": Plan(
        description="Climbs from fresh boards: two changes a step, patience 500",
        changes=2,
        patience=500,
    ),
}

STRATEGIES = MappingProxyType({name: plan.description for name, plan in PLANS.items()})
