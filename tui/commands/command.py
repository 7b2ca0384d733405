"""One row of the table of commands."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from inspect import iscoroutine

from tui.commands.keys import key_names


def _always() -> bool:
    return True


@dataclass(frozen=True)
class Command:
    name: str  # a word or two, for the footer
    keys: str  # parted by spaces, each a character or Textual's name for a key: "u + f5 ctrl+g escape"
    sentence: str  # for the help and the menu, which leave out a command that has none
    run: Callable[[], object]  # may be async
    _: KW_ONLY
    when: Callable[[], object] = _always  # the command applies while this is true
    footer: int = 0  # 0 stays out of the footer; where room is short, 1 is kept longest, then 2, and so on
    key_label: str = ""  # shown in place of the keys' own names, such as "←↓↑→ hjkl"

    @property
    def key_names(self) -> tuple[str, ...]:
        return key_names(self.keys)

    async def invoke(self) -> None:
        result = self.run()
        # Textual's own optional awaitables, as from `dismiss`, must not be awaited by a handler.
        if iscoroutine(result):
            await result


def only_when(condition: Callable[[], object], commands: Iterable[Command]) -> Iterator[Command]:
    """The commands, with one more condition on each."""
    for command in commands:
        yield replace(command, when=partial(_both, condition, command.when))


def _both(first: Callable[[], object], second: Callable[[], object]) -> object:
    return first() and second()
