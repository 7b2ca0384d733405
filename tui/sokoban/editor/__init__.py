"""The level editor's panels."""
