"""The table of commands, from which keys, the footer, the help and the `?` menu are all made.

A widget, tab or screen takes part by having a `commands` method. It is asked anew for every key, so it can
gather the commands of the controllers that it owns, or of the active mode alone:

    class Playing:
        def commands(self) -> Iterator[Command]:
            yield Command("Undo", "u backspace", "Undo a move", self.undo, when=self.has_game, footer=1)
            yield Command("Slower", "-", "Slower or faster", partial(self.speed, -1))
            yield Command("Faster", "+ =", "Slower or faster", partial(self.speed, 1))

    class SokobanTab(PuzzleTab):
        def commands(self) -> Iterator[Command]:
            yield from self.mode.commands()
            yield from only_when(lambda: self.mode.LEAVES_LEVEL, self.library.commands())

- A key runs the first command that has it and applies, from the focused widget outwards to the screen and
  then the app. It runs on arrival, before any `on_key` handler and before the next key.
- A widget that takes keys as text says so in Textual's `check_consume_key`, as `Input` does. Commands further
  out then do not get those keys, and the footer shows their first key that still arrives: with "s f5", it
  shows F5 in a field and s elsewhere.
- Commands with the same sentence share a line of the help. In the menu they share a line that opens them, as
  do those of one `family`. A command with no keys is in the menu alone.
- The menu lists a command under its `topic`. Its first page keeps those that the footer keeps longest, and
  has the others one level down. `vocabulary` has further words by which typing finds them.
- The footer follows every command and change of focus. Call the widget's `refresh_bindings()` when
  something else, such as a job's end, changes what applies. A screen gets a footer by yielding
  `tui.widgets.footer.Footer()`.
- Keys are dispatched by `TypeAheadApp`, so a test of a lone widget hosts it in one.
- The app keeps ? : S R T M Q, F1 to F3, ctrl+t, ctrl+q and ctrl+c. A tab needs no menu command.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, replace
from enum import Enum
from functools import partial
from inspect import iscoroutine

from tui.commands.keys import key_names


def _always() -> bool:
    return True


class Topic(Enum):
    """The menu's groups, in its order."""

    ACTIONS = "Actions"  # what the mode or screen is for
    LEVELS = "Levels"
    WORDS = "Words"
    SOLVE = "Solve"
    SEARCH = "Search"
    VIEW = "View"
    FILES = "Files"
    MORE = "More"
    APP = "App"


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
    topic: Topic = Topic.ACTIONS
    family: str = ""  # the menu's one line for commands that differ only by a setting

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


def under(topic: Topic, commands: Iterable[Command]) -> Iterator[Command]:
    """The commands, with this topic for those that name none."""
    for command in commands:
        yield replace(command, topic=topic) if command.topic is Topic.ACTIONS else command


def _both(first: Callable[[], object], second: Callable[[], object]) -> object:
    return first() and second()
