"""The ways in which feature-space searches differ. No one of them wins everywhere."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random


class Sinks(Enum):
    """Where the search for a packing order lets boxes leave the board."""

    NONE = auto()  # no order: any box on a target counts
    BASIN = auto()  # at the largest group of start cells
    EVERY = auto()  # at any start cell


@dataclass(frozen=True)
class Planning:
    """How the packing order is found."""

    sinks: Sinks = Sinks.NONE
    partial: bool = False  # a slot may be filled before its layer, if that blocks no earlier trip
    shuns_repeats: bool = False  # parking moves that have been tried often come later


@dataclass(frozen=True, kw_only=True)
class FessSettings:
    pulling: bool = False
    planning: Planning = field(default_factory=Planning)
    novelty: bool = True  # a new kind of position sheds its weight, and a stale one gains some
    nearer_first: bool = False  # distance counts before hotspots, and has an advisor
    groups_by_doorways: bool = True
    effort: int = 100  # positions for each corral proof
    plan_weight: int = 0  # the packing steps that a box out of plan costs; with 0, more than any
    most_boxes: int = 0  # it moves only about so many, near the last move, and so proves nothing; 0 for all
    haste: int = 0  # how strongly the newest groups are favoured; with 0, all take turns
    dive: int = 0  # the turns in a row that a group gets when a position has moved up to it
    noise: int = 0  # each cell's distance is off by less than this, so that ties fall another way

    @property
    def assigning(self) -> bool:
        """With no packing order, the guide is the cheapest assignment of boxes to targets."""
        return self.planning.sinks is Sinks.NONE


# The steady searches'.
FORWARD_PACKING = FessSettings(planning=Planning(Sinks.BASIN))
BACKWARD_PACKING = FessSettings(pulling=True, planning=Planning(Sinks.EVERY))

# Each field's choices, as beam_search.pxd describes them. They were chosen on downloaded levels.
BEAM_WEIGHTS = {
    "out_of_plan": (100,),
    "unpacked": (0, 0, 30, 100),
    "region": (30, 100, 100),
    "doorway": (0, 0, 40),
    "distance": (0, 0, 1, 4, 15),
    "held": (0, 20, 60),
    "far": (0, 4, 4),
    "repeat": (40, 40, 120),
    "crowding": (0, 200),
    "same_box": (5, 60),
    "noise": (5, 30),
}


def draw(choices: Mapping[str, Sequence[int]], random: Random) -> dict[str, int]:
    return {name: random.choice(each) for name, each in choices.items()}


def draw_hasty_settings(random: Random, boxes: int) -> FessSettings:
    """For a forward search that has many boxes to take a long way."""
    sinks = Sinks.BASIN if random.random() < 0.8 else Sinks.EVERY
    return FessSettings(
        planning=Planning(sinks, partial=random.random() < 0.85, shuns_repeats=random.random() < 0.6),
        novelty=random.choice([False, True]),
        nearer_first=random.random() < 0.4,
        groups_by_doorways=random.random() < 0.6,
        plan_weight=random.choice([0, 1, 2]),
        most_boxes=random.choice([0, 0, 6, 10] if boxes < 60 else [0, 6, 10, 10]),
        effort=random.choice([100, 300]),
        haste=random.choice([0, 2, 2, 3]),
        dive=random.choice([0, 30, 30, 80]),
        noise=random.choice([0, 12]),
    )


def draw_beam_settings(random: Random) -> FessSettings:
    sinks = random.choice([Sinks.NONE, Sinks.NONE, Sinks.EVERY, Sinks.BASIN])
    return FessSettings(
        pulling=random.random() < 0.35,
        planning=Planning(sinks, partial=True),
        effort=random.choice([10, 30, 100]),
        most_boxes=random.choice([0, 6, 10]),
    )
