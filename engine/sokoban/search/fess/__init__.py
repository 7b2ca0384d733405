"""Feature-space searches (Shoham and Schaeffer, "The FESS Algorithm", 2020), from both ends.

A move takes one box any distance. Positions are grouped by their features, the groups take turns, and
advisors pick the moves to try first. The features count boxes out of plan, steps done of the packing order,
regions, boxes in doorways, hotspots and distance. Two more advisors go by novelty (Lipovetzky and Geffner,
2012).

The packing order comes from solving backwards, with boxes leaving the board at a start square, and includes
parking moves. Each new position passes the deadlock tests, and PI-corral pruning narrows its moves. Every
other move is tried in the end, so a steady search that runs out of moves has proven the level unsolvable.

The searches of `guided.py` share the table, the packing orders and the deadlock tests, but a learned policy
takes the advisors' place. They solve most levels. That of `counting.py` ends when it reaches the table.
"""
