"""Every capability of the session, and why it was in or out of reach."""
