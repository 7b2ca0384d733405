"""The course of a search, in a fixed amount of memory."""

from typing import NamedTuple

_MAX_SAMPLES = 1024


class Sample(NamedTuple):
    seconds: float
    best: int
    current: int
    lanes: tuple[int, ...] = ()  # in a race, the best value that each strategy has found


class History:
    """When it is full, it drops every other sample and from then on keeps half as many."""

    def __init__(self) -> None:
        self._kept: list[Sample] = []
        self._latest: list[Sample] = []
        self._seen = 0
        self._stride = 1

    @property
    def samples(self) -> list[Sample]:
        return self._kept + self._latest

    def add(self, sample: Sample) -> None:
        if self._seen % self._stride:
            self._latest = [sample]
        else:
            self._latest = []
            self._kept.append(sample)
        self._seen += 1
        if len(self._kept) > _MAX_SAMPLES:
            self._kept = self._kept[::2]
            self._stride *= 2


def clock(seconds: float) -> str:
    """As in "0:07" and "1:02:03"."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
