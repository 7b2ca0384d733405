"""Turns written letters into tiles."""

import unicodedata


def fold(text: str) -> str:
    """Lower case without accents: É is the tile e."""
    if text.isascii():
        return text.lower()
    parts = unicodedata.normalize("NFD", text.lower().replace("ς", "σ"))
    return unicodedata.normalize("NFC", "".join(part for part in parts if not unicodedata.combining(part)))
