"""What the Sokoban tab can be doing. Each mode has its own keys, footer and panel."""
