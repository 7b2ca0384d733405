# Work is a clock that ticks the same on every run. Its unit is one cell of a flood, about 5 ns.
# Loops over cells count themselves. These are the rough costs of the other steps, in that unit; they decide
# how searches share their time, so a change here changes the signatures.

cdef enum:
    ROUTE_STOP_WORK = 4  # finding which sides of a box are within a walk of each other
    BOX_FEATURES_WORK = 8
    MOVE_FEATURES_WORK = 4
    RATING_WORK = 14  # describing a box or a move to the policy's network, and adding up its rows
    HOTSPOT_CELL_WORK = 8  # comparing the targets in reach of one cell
    LOAD_WORK = 20  # fetching a stored position
    STORE_WORK = 60  # making a move, testing it and storing the position: mostly cache misses
    CORRAL_PUSH_WORK = 40  # one position of a corral search, with its pattern lookup
    ASTAR_POP_WORK = 40
    ASTAR_PUSH_WORK = 30
    PAIR_POP_WORK = 10
    REROUTE_BOX_WORK = 20  # for each free box of a rerouted position
    NEIGHBOURHOOD_WORK = 100  # choosing one


cdef inline int simple_steps(int count) noexcept nogil:
    # The turns of a tight loop with no branch to mispredict: about half a unit each.
    return count // 2
