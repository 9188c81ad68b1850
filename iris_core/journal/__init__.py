"""The SQLite record of every session, from which every view is derived."""
