"""Reading and writing level files and solutions."""
