"""Finds settings under which the search is worth watching. With every technique on, it seldom goes wrong."""

from collections.abc import Callable
from contextlib import suppress

from engine.sokoban.csp.options import Model, Techniques
from engine.sokoban.csp.tally import Failure, GaveUp, Tally

Settings = tuple[Model, Techniques]

# The all-different filter foresees every wipe-out, and AC-3 and MRV avoid most. The fewest off come first.
_WEAKER = (
    Techniques(all_different=False),
    Techniques(all_different=False, ac3=False),
    Techniques(all_different=False, mrv=False),
    Techniques(all_different=False, ac3=False, mrv=False),
    Techniques(all_different=False, ac3=False, mrv=False, forward_checking=False),
)
_EVERY_KIND = 3  # prunings, wipe-outs and backjumps


class Probe(Tally):
    """Notes which kinds of event a search meets."""

    _wiped_out = _failed = False

    def fail(self, failure: Failure, box: int = -1) -> None:
        self._failed = True
        self._wiped_out |= failure is Failure.EMPTY

    @property
    def liveliness(self) -> tuple[int, bool]:
        """How many of prunings, wipe-outs and backjumps it met, and whether any dead end."""
        counts = self.counts
        return bool(counts.prunings) + self._wiped_out + bool(counts.backjumps), self._failed


def liveliest(
    given: Settings,
    models: tuple[Model, ...],
    search: Callable[[Model, Techniques, Tally], object],
    new_probe: Callable[[], Probe],
) -> Settings:
    """Settings that someone has chosen are kept if anything at all happens under them."""
    chosen = given != (Model.SOUND, Techniques())
    best, most = given, (0, False)
    for settings in (given, *((model, techniques) for model in models for techniques in _WEAKER)):
        probe = new_probe()
        with suppress(GaveUp):
            search(*settings, probe)
        if probe.liveliness > most:
            best, most = settings, probe.liveliness
            if most[0] == _EVERY_KIND or (chosen and settings == given):
                break
    return best
