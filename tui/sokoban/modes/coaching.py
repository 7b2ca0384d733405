"""The modes in which the solver helps."""

from tui.sokoban.modes.hinting import Hinting
from tui.sokoban.modes.mode import Mode
from tui.sokoban.modes.replaying import Replaying
from tui.sokoban.modes.reviewing import Reviewing
from tui.sokoban.modes.shortening import Shortening
from tui.sokoban.modes.solving import Solving

MODES: list[type[Mode]] = [Hinting, Solving, Reviewing, Replaying, Shortening]
