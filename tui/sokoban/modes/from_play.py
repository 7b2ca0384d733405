"""Play's commands in another mode: each goes back to play, and does there what it always does."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tui.commands import Command
from tui.sokoban.modes.mode import Host


def from_play(host: Host, *, only: str = "", but: str = "") -> Iterator[Command]:
    """`only` and `but` name commands by their first keys, parted by spaces."""

    def run_in_play(command: Command) -> object:
        host.resume_play()
        return command.run()

    for command in host.play_commands():
        key = command.keys.partition(" ")[0]
        if (not only or key in only.split()) and key not in but.split():
            yield replace(command, run=partial(run_in_play, command), footer=0)
