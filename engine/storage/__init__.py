"""Files: where they are kept, and how they are read and written safely."""
