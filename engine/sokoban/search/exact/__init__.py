"""Searches that prove a solution optimal, or a bound on it.

A* takes the higher of two bounds: the cheapest assignment of boxes to goals, and a pattern database of every
pair of boxes (after Pereira, Ritt and Buriol, 2015), built only once a search proves hard. Goals carry the
assignment's prices, so that the pairs do not all count on the nearest ones. PI-corral pruning and tunnel
moves can cost moves, so they are used only when counting pushes. The bounds count no walking, so moves are
harder.

For pushes, the penalties of `lower_bound.py` raise the bound further. They add up before and inside the area
around the goals, as with the intermediate goals of Pereira, Holte, Schaeffer, Buriol and Ritt (2016).
"""
