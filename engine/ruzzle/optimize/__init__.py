"""The search for the best board.

Annealing replaces a letter, swaps two, or slides part of a line, and polishes the best board that it met. It
then shakes that board, the elite, and climbs again; after three climbs with no gain it restarts afresh. Only
independent restarts count as hits, since climbs from one elite would agree anyway. Each restart lays any
required words anew; where they fit too tightly for that, it takes an earlier layout and is no hit.
"""
