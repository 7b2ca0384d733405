"""The optimizer: its goal, its search and the panel that shows them."""
