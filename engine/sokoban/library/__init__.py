"""What a player keeps: collections, solutions and settings."""
