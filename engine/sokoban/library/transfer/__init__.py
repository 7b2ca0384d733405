"""Solutions on their way between files and the store."""
