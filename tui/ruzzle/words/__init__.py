"""A board's words: their list, order and filters."""
