"""A search that a small network guides. `search/fess/guided.py` explains it."""
