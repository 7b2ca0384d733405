"""What is being played: the word list, the rules and the size."""

from dataclasses import dataclass

from engine.ruzzle import Lexicon, Rules


@dataclass(frozen=True)
class Setup:
    source: str  # a bundled list's name, or a file's path
    lexicon: Lexicon
    rules: Rules
    size: tuple[int, int]

    @property
    def identity(self) -> tuple[object, ...]:
        """Equal for two setups under which every board has the same value."""
        return self.source, self.lexicon.word_count, self.rules, self.size
