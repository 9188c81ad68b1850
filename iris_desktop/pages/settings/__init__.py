"""The settings of Iris and of the window."""
