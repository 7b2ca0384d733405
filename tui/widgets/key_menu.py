"""Every command that works now, by name, for when the footer has no room or the key is forgotten."""

from typing import Any

from textual.screen import Screen

from tui.commands import Command
from tui.commands.table import by_sentence, entries, labels, run
from tui.widgets.picker import Choice, Picker


class KeyMenu(Picker[Command]):
    @classmethod
    def offer(cls, screen: Screen[Any]) -> None:
        async def chosen(command: Command) -> None:
            if command.when():  # a job may have ended while the menu was open
                await run(screen, command)

        choices = [
            Choice(group[0].command, sentence, labels(group))
            for sentence, group in by_sentence(entries(screen)).items()
            if all(entry.command.run == group[0].command.run for entry in group)
            and "question_mark" not in group[0].keys
        ]
        cls("Commands", choices).ask(chosen)
