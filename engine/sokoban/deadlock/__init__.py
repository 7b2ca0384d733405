"""Dead squares and dead positions. Whatever is reported here is proven.

The deep kinds come from a small search of a few boxes' pushes, with the others taken away. Its bounds count
work, not time, and an analysis keeps no patterns between calls, so a position always gets the same answer.
`benchmarks/sokoban_deadlocks.py` looks for false ones along known solutions and by exhaustive search.
"""
