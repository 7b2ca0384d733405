"""Run lengths, as boards and solutions use them: `3#`, `2(ur)`."""

from engine.sokoban.kernels.formats.run_length import Expansion, RunLengthError

__all__ = ["RunLengthError", "expand"]


def expand(text: str, limit: int) -> tuple[str, int]:
    """ASCII text written out, and the characters built for it, which may not pass `limit`."""
    if len(text) > 2 * limit:
        raise RunLengthError(f"it expands to more than {limit:,} characters")
    if len(text) <= limit and not any(map(text.__contains__, "0123456789()")):
        return text, len(text)
    expansion = Expansion(limit)
    return expansion.expand(text.encode("ascii")).decode("ascii"), expansion.built
