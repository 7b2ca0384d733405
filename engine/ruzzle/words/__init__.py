"""Languages and word lists: reading them, and keeping them as tries."""
