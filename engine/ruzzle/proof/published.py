"""Answers whose proofs take too long to repeat. Each has its finished journal in `docs/proofs`."""

from typing import Any

# By the problem's key, so an answer is of one set of words, rules, size and goal. Each is a saved proof.
PUBLISHED: dict[str, dict[str, Any]] = {
    # TWL06, Ruzzle's rules, the most words: 4x4-twl06.journal
    "d86b1c5e2a1cc4c7": {"value": 1212, "boards": ["geso/rntr/eaie/slps"], "more_boards": False},
}
