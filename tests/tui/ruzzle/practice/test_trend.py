from engine.ruzzle.practice.trend import Measure, Trend
from tui.ruzzle.practice.trend import bests


def test_the_note_on_no_bests_fits_its_panel():
    lines = bests(Trend([], None), Measure.POINTS, 24).plain.splitlines()
    assert " ".join(lines) == "No round of this kind counts yet."
    assert max(map(len, lines)) <= 24
