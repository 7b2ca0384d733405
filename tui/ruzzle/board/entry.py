"""The field where a board is typed or pasted, in the engine's notation."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from textual import events
from textual.widgets import Input

from engine.ruzzle import Board, BoardEntry, Bonus, Game, Rules, Square, interpret_board, write_board
from engine.ruzzle.languages import capitals, folded_letters
from engine.ruzzle.notation.entry import write_tiles
from engine.text import normalize, printable
from tui.commands import Command
from tui.terminal.paths import dropped_paths

_MAX_PASTE = 400  # of text that is no whole board
_NOT_TEXT = ("?", "<", ">")  # no board has these, so they stay commands


@dataclass(frozen=True)
class TypedBoard:
    """Whole or partly typed."""

    entry: BoardEntry
    size: tuple[int, int]
    bonus: Mapping[Square, Bonus] = field(default_factory=dict)


def read_typed(text: str, rules: Rules, size: tuple[int, int]) -> TypedBoard:
    """Boggle passes over the bonus digits."""
    entry = interpret_board(text, rules=rules, size=size)
    bonus = entry.bonus if rules.game is Game.RUZZLE else {}
    return TypedBoard(entry, entry.board.size if entry.board else size, bonus)


def write_typed(board: Board, bonus: Mapping[Square, Bonus] | None, size: tuple[int, int]) -> str:
    unbroken = board.size == size and (size == (4, 4) or size[0] == 1)
    return write_tiles(board.letters, bonus or {}, size[1]) if unbroken else write_board(board, bonus or {})


class BoardInput(Input):
    HELP = """Board entry

    Type or paste the letters, row by row, in either case. Spaces or / between the rows are fine, and
    give any size up to 8x8. A pasted board replaces what is there, with or without borders.

    A digit after a letter makes it a bonus tile: 1 DL, 2 TL, 3 DW, 4 TW. (th) is a tile with two
    letters, and a full stop is a blocked cell.

    After Enter, typing starts a new board."""

    rules = Rules()
    board_size = (4, 4)

    def __init__(self, text: str = "") -> None:
        super().__init__(printable(text), placeholder="Type or paste 16 letters", compact=True)
        self.cursor_blink = False

    def commands(self) -> Iterator[Command]:
        yield Command("Clear", "ctrl+u", "Clear to the left of the cursor", self.action_delete_left_all)
        yield Command("Done", "enter", "Finish this board, so that typing starts a new one", self.select_all)
        yield Command("Words", "tab down escape", "Go to the words", self._leave)

    @property
    def typed(self) -> TypedBoard:
        return read_typed(self.value, self.rules, self.board_size)

    def expect(self, rules: Rules, size: tuple[int, int]) -> None:
        """A whole board that is there keeps its own size."""
        before, resized = self.typed, size != self.board_size
        self.rules, self.board_size = rules, size
        self.placeholder = f"Type or paste {size[0] * size[1]} letters"
        if resized and before.entry.board:
            self.put(before.entry.board, before.bonus)

    def put(self, board: Board, bonus: Mapping[Square, Bonus] | None = None) -> None:
        self.write(write_typed(board, bonus, self.board_size))

    def write(self, notation: str) -> None:
        self.restore(capitals(notation, self.rules.language))

    def restore(self, text: str) -> None:
        """A whole board is selected, so that typing starts the next one."""
        self.value, self.cursor_position = text, len(text)
        if self.typed.entry.board:
            self.select_all()

    def paste(self, text: str) -> None:
        typed = read_typed(text, self.rules, self.board_size)
        lines = (line.strip() for line in normalize(text[:_MAX_PASTE]).split("\n"))
        line = printable("/".join(filter(None, lines)))
        accented = folded_letters(text, self.rules.language)
        if not typed.entry.board:
            self.replace(line, *self.selection)
        elif accented and read_typed(line, self.rules, self.board_size) == typed:
            self.restore(line)  # the accents stay, for the notice and for a change of language
        else:
            self.put(typed.entry.board, typed.bonus)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character not in _NOT_TEXT and super().check_consume_key(key, character)

    def _leave(self) -> None:
        self.screen.set_focus(self.screen.query_one("WordList"))

    def _on_paste(self, event: events.Paste) -> None:
        # Input's own handler would keep only the first line.
        event.prevent_default()
        if not dropped_paths(event.text):  # a file is the tab's to open
            event.stop()
            self.paste(event.text)
