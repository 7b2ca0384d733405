"""The solver: from a position to the moves that solve it."""
