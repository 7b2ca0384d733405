"""What every search stands on: the maze, box routes, tables of positions and matchings."""
