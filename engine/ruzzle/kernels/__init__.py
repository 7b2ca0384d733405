"""The compiled loops of Ruzzle."""
