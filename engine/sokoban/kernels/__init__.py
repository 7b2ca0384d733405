"""Compiled hot loops. They trust their input: the Python around them validates it."""

from engine.errors import require_compiled

require_compiled(__file__)
