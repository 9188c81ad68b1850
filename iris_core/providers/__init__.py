"""Tools that stay declarations until they are activated."""
