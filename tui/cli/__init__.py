"""The headless commands. Each imports what it needs when it runs, so that start-up stays short."""
