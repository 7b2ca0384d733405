"""Reading and writing level files and solutions.

The whole file decides whether titles stand over or under their boards. `Title:` belongs to the board above,
unless the first board has one over it and the last none under it. A plain line names the board that it
touches in most of the file; failing that, the first and last boards decide, and then the numbering.

A title is written both as `Title:` and over its board, with a no-break space after any colon, because YASS
reads only that line and skips one with `: `.
"""
