"""Making levels.

The generator anneals a plan: the walls and goals. Pulling the boxes from the goals meets every solvable start
with its fewest pushes, and the start of most interest, by its pushes, box lines and box changes, gives the
plan its value. The best level is simplified and its solution replayed.

The simplifier proves each change on the level that the earlier ones left, so they hold together; another
order might leave a smaller level. A new wall can only lengthen solutions, so it is proven if the known pushes
can still be walked. Other changes take a search.
"""
