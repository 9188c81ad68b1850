"""What each mode may use."""
