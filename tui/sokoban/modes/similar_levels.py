"""A new level like this one: generated in the background, kept in My levels, and opened for play."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from engine.sokoban import OwnLevels
from engine.text import plural
from tui.commands import Command, Topic
from tui.sokoban.modes.mode import Host, JobMode

if TYPE_CHECKING:
    from engine.sokoban.design.similar import Pattern, SimilarLevel, SimilarProgress

_TITLE = "Generated"


class SimilarLevels(JobMode):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._patterns: dict[tuple[str, ...], Pattern] = {}  # by the rows of each level made here

    def commands(self) -> Iterator[Command]:
        if (job := self.panel.job) and job.progress.nearest:
            yield Command("Play now", "enter", "Play the nearest level so far", self.panel.stop, footer=1)
        yield Command("Cancel", "escape", "Stay with this level", self.host.resume_play, footer=1)
        yield from self.from_play(only="r")

    def entry_commands(self) -> Iterator[Command]:
        if self.state.playable:
            sentence = "Generate a new level like this one, and play it"
            yield Command(
                "Similar level", "G", sentence, self.start, footer=2 * self.state.won, topic=Topic.MORE
            )

    def start(self) -> None:
        from engine.sokoban.design.similar import SimilarGenerator  # the first screen need not wait for it

        level, own = self.state.level, OwnLevels(self.state.store).levels()
        job = SimilarGenerator(self._patterns.get(level.rows, level), avoid=own)
        self.begin("A level like this")
        self.run(job, self._play, self._show)

    def _show(self, progress: "SimilarProgress") -> None:
        if not (pattern := progress.pattern):
            self.panel.say("Rating this level…")
            return
        (rows, columns), nearest = pattern.size, progress.nearest
        self.panel.say(
            "Generating…",
            f"{rows}x{columns}, {plural(pattern.boxes, 'box')}",
            "As hard as can be"
            if pattern.difficulty is None
            else f"Difficulty {pattern.difficulty:g} wanted",
            *([f"Nearest of {progress.rated}: {nearest.difficulty:g}"] if nearest else []),
        )

    def _play(self, made: "SimilarLevel | None") -> None:
        if not made:
            self.give_up("No new level was found.")
            return
        titles = {level.title for level in OwnLevels(self.state.store).levels()}
        title = next(name for n in range(1, len(titles) + 2) if (name := f"{_TITLE} {n}") not in titles)
        self._patterns[made.level.rows] = made.pattern
        self.host.resume_play()
        self.host.library.keep_levels(replace(made.level, title=title, notes=_notes(made)))


def _notes(made: "SimilarLevel") -> str:
    """Shown under the grid."""
    wanted = made.pattern.difficulty
    kind = "A smaller stand-in, of difficulty" if made.pattern.stand_in else "Difficulty"
    aim = "as hard as can be" if wanted is None else f"{wanted:g}"
    return f"{kind} {made.difficulty:g}; the aim was {aim}. G makes another."
