"""Everything of Iris that needs no window."""
