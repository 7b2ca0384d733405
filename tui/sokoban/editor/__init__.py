"""The level editor: its two modes, its grid and its tools."""
