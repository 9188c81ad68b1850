"""The agent and its capabilities, as a graph."""
