"""The Ruzzle tab."""
