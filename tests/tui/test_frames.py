import pytest

from tests.tui.driving import burst, until_shown
from tui.app import PuzzleApp
from tui.widgets.help import HelpScreen


@pytest.mark.parametrize("then", [[], ["escape"]])
async def test_a_fault_in_drawing_fails_a_test_that_never_reads_the_screen(monkeypatch, then):
    monkeypatch.setattr(HelpScreen, "render_lines", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        async with PuzzleApp().run_test() as pilot:
            await until_shown(pilot, "1/155")
            await burst(pilot, "f1")
            await pilot.press(*then)
