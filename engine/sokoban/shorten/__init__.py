"""Improving a solution."""
