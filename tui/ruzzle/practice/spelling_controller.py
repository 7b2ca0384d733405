"""Keeps the typed word and the path on the tiles in step, whether the keys or the mouse spell it."""

from engine.ruzzle import Round, Square
from tui.ruzzle.practice.tracing import TracingTiles
from tui.ruzzle.practice.word_input import WordInput


class SpellingController:
    def __init__(self, tiles: TracingTiles, field: WordInput) -> None:
        self._tiles, self._field = tiles, field

    def follow_typing(self, played: Round) -> None:
        text = self._field.value
        if played.spell(self._tiles.picked) != text:
            self._tiles.picked = ()
        path = self._tiles.picked or played.trace(text)
        self._tiles.trace(path)
        self._field.set_class(bool(text) and not path, "-astray")

    def follow_mouse(self, played: Round, path: tuple[Square, ...]) -> None:
        self._field.value = played.spell(path)
        self._field.cursor_position = len(self._field.value)
        self.follow_typing(played)

    def clear(self) -> None:
        self._field.value, self._tiles.picked = "", ()
