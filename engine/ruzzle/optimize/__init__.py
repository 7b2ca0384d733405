"""The search for the best board."""
