"""What each mode may use: the ceiling."""
