"""Branch and bound over a class of boards."""
