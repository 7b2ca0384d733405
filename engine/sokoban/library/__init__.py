"""What a player keeps: collections, solutions and settings.

Best solutions are not stored. They are picked by their counts and replayed, so a deleted or damaged record
hides no other. The index is only a cache, which other processes fill because reading holds the GIL.
"""
