"""The level editor's panels, and its unsaved drawings."""
