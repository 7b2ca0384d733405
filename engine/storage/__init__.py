"""Files and the store's database: where they are kept, and how they are written safely."""
