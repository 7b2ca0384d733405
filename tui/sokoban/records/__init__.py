"""A level's solutions and snapshots, and taking them and levels in and out."""
