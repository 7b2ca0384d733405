"""The deadlock tests."""
