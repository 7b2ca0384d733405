"""Text that people write: boards, bonus layouts, locks, files of boards and tile values."""
