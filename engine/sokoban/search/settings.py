"""The ways in which feature-space searches differ. No one of them wins everywhere."""

from dataclasses import dataclass
from enum import Enum, auto
from random import Random


class Sinks(Enum):
    """Where the search for a packing order lets boxes leave the board."""

    NONE = auto()  # no order: any box on a target counts
    BASIN = auto()  # at the largest group of start cells
    EVERY = auto()  # at any start cell


class NoveltyUse(Enum):
    NONE = auto()
    SOME = auto()  # a new kind of position sheds its weight, and a stale one gains some
    FIRST = auto()  # novelty is the weight


@dataclass(frozen=True, kw_only=True)
class FessSettings:
    pulling: bool = False
    sinks: Sinks = Sinks.NONE
    one_by_one: bool = False  # a total packing order, rather than layers
    novelty: NoveltyUse = NoveltyUse.SOME
    nearer_first: bool = False  # distance counts before hotspots, and has an advisor
    may_unpack: bool = False  # an advisor may undo packing to join regions
    groups_by_doorways: bool = True
    effort: int = 100  # positions for each corral proof

    @property
    def assigning(self) -> bool:
        """With no packing order, the guide is the cheapest assignment of boxes to targets."""
        return self.sinks is Sinks.NONE


# The searches that run from start to finish, each with its share of the time.
STEADY = (
    (FessSettings(sinks=Sinks.BASIN), 1.0),
    (FessSettings(nearer_first=True), 0.3),
    (FessSettings(pulling=True, sinks=Sinks.EVERY), 0.5),
    (FessSettings(pulling=True, nearer_first=True, novelty=NoveltyUse.NONE), 0.3),
)


def draw_settings(random: Random, *, pulling: bool) -> FessSettings:
    sinks = random.choice([Sinks.NONE, Sinks.NONE, Sinks.EVERY, Sinks.EVERY, Sinks.BASIN])
    return FessSettings(
        pulling=pulling,
        sinks=sinks,
        one_by_one=random.random() < 0.25,
        novelty=random.choices(list(NoveltyUse), weights=[1, 4, 1])[0],
        nearer_first=sinks is Sinks.NONE or random.random() < 0.3,
        may_unpack=random.random() < 0.3,
        groups_by_doorways=random.random() < 0.7,
    )
