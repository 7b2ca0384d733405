"""The collections and their levels: the list beside the grid, and the library screen."""
