"""What playing needs beyond the rules: routes, playback, counts, and the same level drawn another way."""
