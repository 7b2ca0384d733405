"""Editing."""

from tui.sokoban.modes.mode import Mode

MODES: list[type[Mode]] = []
