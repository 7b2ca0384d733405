"""Proofs of the fewest pushes that others can check, and the checker."""
