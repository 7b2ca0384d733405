"""Compiled hot loops. They trust their input: the Python around them validates it."""
