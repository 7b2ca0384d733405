"""Dead squares and dead positions. Whatever is reported here is proven."""
