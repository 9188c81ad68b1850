"""The Iris window and command line."""
