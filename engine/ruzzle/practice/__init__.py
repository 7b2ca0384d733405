"""Timed rounds, and the boards dealt for them."""
