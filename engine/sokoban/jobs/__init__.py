"""What every job on a level is built from: its memory, its puzzle, the scheduler, and batches."""
