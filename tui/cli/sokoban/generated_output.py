"""Prints and saves generated levels as they come. What people read is SOK too, so it can be piped on."""

from dataclasses import replace

from engine.errors import FileError
from engine.sokoban import Collection, GeneratedLevel, Level, write_collection
from engine.sokoban.design.generated import for_file
from engine.storage.files import FileWriter
from engine.text import printable
from tui.cli.output import complain, print_json


class GeneratedOutput:
    file: FileWriter | None = None

    def __init__(self, name: str, seed: int, recipe: str, start: Level | None, *, as_json: bool) -> None:
        self.count = 0
        self.unsaved = ""  # the text that the file still lacks
        self._name, self._seed, self._as_json = printable(name), seed, as_json
        self._header = Collection((), title="Generated levels", notes=f"Made by {printable(recipe)}")
        self._start, self._started = start, False

    def add(self, made: GeneratedLevel) -> None:
        self.count += 1
        level = for_file(made, f"{self._name} {self.count}", self._start)
        text = write_collection(replace(self._header, levels=(level,)))
        if self.count > 1:
            text = text.removeprefix(write_collection(self._header))
        if self.file:  # first, since a closed pipe ends the run
            was_failing, self.unsaved = bool(self.unsaved), self.unsaved + text
            self._save(self.file, quietly=was_failing)
        if self._as_json:
            keys = "solution", "pushes", "moves", "proven", "box_lines", "box_changes"
            named = {"level": self.count, "title": level.title, "rows": level.rows}
            print_json(named | {key: getattr(made, key) for key in keys} | {"seed": self._seed})
        else:
            print(text, end="", flush=True)

    def finish(self) -> None:
        if self.file and self.unsaved:
            self._save(self.file, quietly=False)

    def _save(self, file: FileWriter, *, quietly: bool) -> None:
        """The old content stays until there is a level to take its place."""
        try:
            (file.append if self._started else file.replace)(self.unsaved.encode(errors="replace"))
        except FileError as error:
            if not quietly:
                complain(f"{error}. The levels are printed all the same.")
        else:
            self._started, self.unsaved = True, ""
