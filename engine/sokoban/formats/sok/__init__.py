"""SOK and XSB: level files as text."""
