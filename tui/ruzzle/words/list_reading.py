"""The reading of a word list as a job, so that the tab can show its progress and give it up."""

from collections.abc import Callable

from engine.jobs import Job, Limits
from engine.ruzzle import Lexicon


class ListReading(Job[str, Lexicon]):
    def __init__(self, load: Callable[..., Lexicon]) -> None:
        """`load` is `load_lexicon` with all its arguments but `progress`."""
        super().__init__(Limits())
        self._load = load
        self._text = ""

    @property
    def progress(self) -> str:
        """Nothing until there is a share to tell."""
        return self._text

    def _work(self) -> Lexicon:
        lexicon = self._load(progress=self._report)
        lexicon._narrowed()  # remembered: with a large alphabet, the optimizer's panel would wait for it
        return lexicon

    def _report(self, stage: str, share: float | None) -> None:
        if self._checkpoint():
            raise InterruptedError  # nobody waits for this list any more, and it may take a gigabyte
        if share is not None:
            self._text = f"{stage} {share:.0%}"
        elif self._text:
            self._text = stage
