"""What the journal says of a session: its states, sizes, costs and causes."""
