"""The compiled loops of Ruzzle."""

from engine.errors import require_compiled

require_compiled(__file__)
