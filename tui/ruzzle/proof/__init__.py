"""Proofs in the Ruzzle tab."""
