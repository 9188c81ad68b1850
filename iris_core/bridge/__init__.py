"""The one process per home that decides for every harness and keeps the journal."""
