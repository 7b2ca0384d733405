"""The modes in which the solver helps."""

from tui.sokoban.modes.mode import Mode
from tui.sokoban.modes.replaying import Replaying
from tui.sokoban.modes.solving import Solving

MODES: list[type[Mode]] = [Solving, Replaying]
