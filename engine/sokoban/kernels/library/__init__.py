"""The compiled parts of `library`.

The squares in play grow from the player's. A box joins them once the player can get behind it and nothing
fixed stands in front. One that stays out can never move, and counts as a wall; one that is stuck for a deeper
reason does not, so such a pair of twins is missed.
"""
