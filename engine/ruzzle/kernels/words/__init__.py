"""The trie, and the walks of a board through it."""
