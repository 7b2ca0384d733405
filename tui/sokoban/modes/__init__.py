"""What the Sokoban tab can be doing. Each mode has its own keys, footer and panel."""

from tui.sokoban.modes import coaching, editing, playing, watching
from tui.sokoban.modes.mode import Mode

# In the order of their keys in the footer.
MODES: list[type[Mode]] = [*playing.MODES, *coaching.MODES, *watching.MODES, *editing.MODES]
