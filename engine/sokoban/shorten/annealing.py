"""What one search of a solution aims at, and how it cools. The kernel's .pxd explains the settings."""

from dataclasses import dataclass

from engine.sokoban.results import Metric

_MOVE = 16  # the cost of one; temperatures are in this unit
_BRIEF_WORK = 200_000_000
_COMMON = {"room": 1024, "longest": 8, "swaps": 16, "tolls": 100, "whole_trips": 60, "still_box": 10}
SETTINGS = {
    Metric.MOVES: {
        "push_cost": 6,
        "more_pushes": 6,
        "boxes": 52,
        "fewer_pushes": 0,
        "detours": 85,
        **_COMMON,
    },
    Metric.PUSHES: {
        "push_cost": 240,
        "more_pushes": 4,
        "boxes": 64,
        "fewer_pushes": 60,
        "detours": 70,
        **_COMMON,
    },
}
HOTTEST = {Metric.MOVES: 2.0, Metric.PUSHES: 8.0}  # in moves


@dataclass(frozen=True, kw_only=True)
class Annealing:
    metric: Metric = Metric.PUSHES
    work: int | None = None  # with none, it stays cold and ends when it stops gaining
    heat: float = 0.0  # at first, as a part of the hottest
    seed: int = 0

    def settings(self, spent: float | None) -> dict[str, int]:
        """When this part of the work is spent."""
        temperature = (
            0 if spent is None else int(_MOVE * HOTTEST[self.metric] * self.heat * max(0.9 - spent, 0))
        )
        settings = {**SETTINGS[self.metric], "move_cost": _MOVE, "temperature": temperature}
        if self.metric is Metric.PUSHES and not temperature:
            settings["more_pushes"] = 0
        return settings


def brief(pushes: int, boxes: int) -> Annealing:
    """For the solver's answers."""
    return Annealing(work=min(60 * pushes**2 * boxes, _BRIEF_WORK) + 1)
