"""The local search for the best board."""
