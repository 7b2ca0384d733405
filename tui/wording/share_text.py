"""Spots a shared Ruzzle board in pasted text or in arguments. Other text does not load the Ruzzle engine."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.ruzzle.sharing.share_text import SharedBoard


def shared_board_in(text: str) -> "SharedBoard | None":
    """It raises `BoardError` for one that is damaged."""
    if "ruzzle" not in text.lower():
        return None
    from engine.ruzzle.sharing.share_text import has_share_text, read_share_text

    return read_share_text(text) if has_share_text(text) else None
