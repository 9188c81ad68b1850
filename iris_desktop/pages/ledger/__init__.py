"""What a session cost and saved, and what to change."""
