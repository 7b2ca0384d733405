# What the network is told. Each feature packs a few small numbers into a value below 64; policy.py has how.
# After any change here or there, fit the weights again with benchmarks/sokoban_policy.py.

cdef enum:
    # Of the position.
    OPENNESS = 1  # the regions, and the player's part of the floor
    PLAN_LEFT
    TRANSPORT  # the boxes, and how far they must go
    CROWDING
    LAST_MOVE
    # Of a box.
    CORNER  # once for each of its corners
    SIDE  # once for each side: what lies ahead of a move from there, or why there is none
    NEAR_LAST_MOVE
    NEAR_EARLIER_MOVE
    OPENS  # the region behind it, and whether it can get nearer
    FREED  # its moves that the last move made possible
    IN_THE_WAY
    OWN_WAY  # how long it is, and the boxes on it
    TURN  # the boxes that are nearer to a target
    # Of all its moves.
    BEST_OUTCOMES
    MOBILITY
    # Of one move. First what lies around its end, facing its last step.
    FLANK  # once for each hand
    IN_LINE
    ACROSS
    TARGETS_AROUND
    OUTWARDS  # once for each hand
    AROUND_START
    ONWARD
    LENGTH
    FOLLOWS_UP
    PACKS
    REGIONS
    GAIN
    SHORTFALL  # against the box's best move
    GETS_IN_THE_WAY
    SPAN
    OPTIONS_LOST  # the targets that it can no longer get to
    FEATURE_COUNT

# The rows that describe each.
cdef enum:
    POSITION_ROWS = 5
    BOX_ROWS = 15
    ALL_MOVES_ROWS = 2
    SURROUNDING_ROWS = 7
    MOVE_ROWS = 18
