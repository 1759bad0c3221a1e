"""Independent programs that hazegen is held to."""
