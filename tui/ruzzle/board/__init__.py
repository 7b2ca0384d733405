"""The board: its entry, its tiles, and why it is good."""
