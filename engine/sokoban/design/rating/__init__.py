"""How hard a level is, by the fewest box changes that solve it.

Against people's solving times, Jarušek and Pelánek (2010) found a rank correlation of 0.74 for box changes,
0.47 for a solution's length, and 0.82 for their problem decomposition, which is not computed here. These
figures are quoted at second hand.

A breadth-first search from both ends proves the fewest; if it runs out of work, it improves stretches of the
solver's solution. Twins are rated as one drawing, on one thread and with fixed work, so that they agree.
"""
