"""Proves a board best, by branch and bound over classes of boards (Vanderkam, 2025)."""
