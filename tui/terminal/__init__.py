"""Copes with terminals: their keys, pasted paths, bursts of input, and closing."""
