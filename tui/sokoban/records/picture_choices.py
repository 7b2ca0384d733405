"""The pictures that can be taken away: of the board as it stands, and of moves."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from textual.widget import Widget

from engine.errors import FileError
from engine.sokoban.library.records.solutions import ListedMoves
from engine.storage.outputs import write_output
from engine.text import printable
from tui.sokoban.board.scene import Scene
from tui.sokoban.modes.mode import Host
from tui.sokoban.pictures.scenes import Style
from tui.widgets.picker import Action, Choice, Picker
from tui.widgets.prompt import ask_where_to_save
from tui.wording.sokoban import size_text


def solution_words(one: ListedMoves) -> tuple[str, str]:
    """What to call one of the shortest solutions, and its size."""
    whose = "my solution" if one.mine else "the best solution"
    return whose, size_text(one.counts.pushes, one.counts.moves)


class PictureChoices:
    def __init__(self, host: Host, widget: Widget, run: Callable[..., object]) -> None:
        """`run` takes the drawing off the screen's thread."""
        self._widget, self._run = widget, run
        self._level, self._game, self._scene = host.state.level, host.state.game, host.view.board.scene

    def choices(self, solutions: Sequence[ListedMoves]) -> Iterator[Action]:
        def film(moves: str) -> Callable[[], None]:
            return partial(self._ask_style, ".gif", partial(self._gif, moves))

        if (scene := self._scene) and self._level.rows:
            draw = partial(self._png, scene)
            yield Choice(partial(self._ask_style, ".png", draw), "Save a PNG picture of this position…")
        for one in solutions:
            whose, size = solution_words(one)
            yield Choice(film(one.checked.moves), f"Save a GIF picture of {whose}…", size)
        if (game := self._game) and game.moves and all(game.moves != one.checked.moves for one in solutions):
            size = size_text(game.pushes_made, game.moves_made)
            yield Choice(film(game.moves), "Save a GIF picture of the moves so far…", size)

    def _png(self, scene: Scene, style: Style) -> bytes:
        from tui.sokoban.pictures.files import png  # nothing else needs Pillow

        return png(self._level, scene.position, style, scene.last_move)

    def _gif(self, moves: str, style: Style) -> bytes:
        from tui.sokoban.pictures.files import gif

        return gif(self._level, moves, style)

    def _ask_style(self, suffix: str, draw: Callable[[Style], bytes]) -> None:
        dark = self._widget.app.current_theme.dark
        styles = [
            Choice(Style(dark), "Plain"),
            Choice(Style(dark, marks=True), "With the deadlock marks"),
            Choice(Style(dark, assignment=True), "With the assignment", "each box has its goal's letter"),
            Choice(Style(dark, marks=True, assignment=True), "With both"),
            Choice(Style(False, marks=True, assignment=True), "As a handout", "with both, light for paper"),
        ]
        Picker(f"Save a {suffix[1:].upper()}", styles).ask(partial(self._ask_where, suffix, draw))

    def _ask_where(self, suffix: str, draw: Callable[[Style], bytes], style: Style) -> None:
        def write(path: Path, *, overwrite: bool) -> None:
            if path.suffix.lower() != suffix:
                raise FileError(f"{path} must end in {suffix}")
            write_output(path, draw(style), overwrite=overwrite)

        def written(path: Path, _: None) -> None:
            self._widget.notify(printable(f"Saved the picture as {path}"), markup=False, timeout=10)

        name = self._level.title or "level"
        ask_where_to_save(
            self._widget, f"Save a {suffix[1:].upper()}", name, suffix, write, written, self._run
        )
